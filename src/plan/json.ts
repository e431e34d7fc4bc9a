// Spells a plan as JSON in pieces, since that of a thousand gates is a very long string.
import type { GatePlan, Plan } from "./schema.js";

type Spell<T> = (value: T) => string;

/** An object's JSON, with the value at `key` given in pieces. `spell` writes each of the others. */
export function* jsonAround(
  object: object,
  key: string,
  pieces: Iterable<string>,
  spell: Spell<unknown> = JSON.stringify,
): Generator<string> {
  let separator = "{";
  for (const [name, value] of Object.entries(object)) {
    if (value === undefined) continue;
    yield `${separator}${JSON.stringify(name)}:`;
    if (name === key) yield* pieces;
    else yield spell(value);
    separator = ",";
  }
  yield "}";
}

function* listJson<T>(items: readonly T[], spell: Spell<T>): Generator<string> {
  yield "[";
  for (const [index, item] of items.entries()) yield (index > 0 ? "," : "") + spell(item);
  yield "]";
}

/** Joined, the pieces are what `JSON.stringify` gives, unless they are spelled another way. */
export function planJson(
  plan: Plan,
  spellGate: Spell<GatePlan> = JSON.stringify,
  spellOther?: Spell<unknown>,
): Generator<string> {
  return jsonAround(plan, "gates", listJson(plan.gates, spellGate), spellOther);
}
