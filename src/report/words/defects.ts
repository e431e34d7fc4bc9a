// Chooses the defects to show, and puts edits and blockers into words.
import type { Blocker } from "../../base/blocker.js";
import { compareText, shortened, thousands } from "../../base/text.js";
import type { ShownType, Values } from "../../plan/shown-types.js";
import type { Replay } from "../../results/schema.js";

/** Each gate's distinct defects that its validator saw, in the order of the file. */
export function defectsByGate(replays: readonly Replay[]): Map<string, Replay[]> {
  const gates = new Map<string, Map<string, Replay>>();
  for (const replay of replays) {
    if (replay.outcome === "prevented") continue;
    const defects = gates.get(replay.gate) ?? new Map<string, Replay>();
    defects.set(replay.defect, replay);
    gates.set(replay.gate, defects);
  }
  const inOrder = (defects: Iterable<Replay>) =>
    [...defects].sort((a, b) => compareText(a.file, b.file) || (a.row ?? 0) - (b.row ?? 0));
  return new Map([...gates].map(([gate, defects]) => [gate, inOrder(defects.values())]));
}

export const gotThrough = (defects: readonly Replay[]): Replay[] =>
  defects.filter(({ outcome }) => outcome !== "hit");

/** So many items from end to end of a list, since its first few would all show the same corner. */
export function spread<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  const picks = Array.from({ length: most }, (_, pick) =>
    Math.floor(((pick + 0.5) * items.length) / most),
  );
  return picks.flatMap((index) => items[index] ?? []);
}

type Located = Partial<Pick<Replay, "file" | "row" | "record" | "field">>;

export function placeWords({ file, row, record, field }: Located): string {
  const number = row !== undefined && `row ${thousands(row)}`;
  const name = record !== undefined && `(key ${shortened(record, 40)})`;
  const place = [file !== "." && file, number, name].filter(Boolean).join(" ");
  return [place, field].filter(Boolean).join(", ");
}

/** Two values, cut to `length` around the place where they first differ. */
export function excerpts(before: string, after: string, length: number): [string, string] {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const fits = Math.max(before.length, after.length) <= length || same < length / 2;
  const from = (text: string) =>
    `…${text.slice(same - Math.floor(length / 4)).replace(/^[\udc00-\udfff]/, "")}`;
  return [
    shortened(fits ? before : from(before), length),
    shortened(fits ? after : from(after), length),
  ];
}

/** Only text is quoted, so that 0 is not "0", and null, empty and absent all differ. */
export function valueWords(text: string | undefined, type?: ShownType): string {
  if (text === undefined || type === "absent") return "(absent)";
  if (type === "null") return "null";
  if (text === "") return "(empty)";
  return type ? text : `"${text.replaceAll('"', '\\"')}"`;
}

/** An edit's two values, each cut to `length`. None for an edit that shows no value. */
export function valuePair(edit: Values, length: number): [string, string] | undefined {
  if (edit.before === undefined && edit.after === undefined) return undefined;
  const [before, after] = excerpts(edit.before ?? "", edit.after ?? "", length);
  return [
    valueWords(edit.before && before, edit.beforeType),
    valueWords(edit.after && after, edit.afterType),
  ];
}

/** `orders.csv row 12, status: "placed" → (empty)`. */
export function editWords(edit: Located & Values): string {
  return [placeWords(edit), valuePair(edit, 28)?.join(" → ")].filter(Boolean).join(": ");
}

export function blockerWords(blocker: Blocker): string {
  const place = placeWords(blocker);
  const severity = blocker.severity === "warning" ? " (warning)" : "";
  const head = `${blocker.code}${severity}${place && ` at ${place}`}`;
  return blocker.message ? `${head}: ${shortened(blocker.message, 200)}` : head;
}
