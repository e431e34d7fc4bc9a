import type { Blocker } from "../../base/blocker.js";
import { compareText, shortened, thousands } from "../../base/text.js";
import type { Replay } from "../../results/schema.js";

/** Each gate's distinct defects, in the order of the file. */
export function defectsByGate(replays: readonly Replay[]): Map<string, Replay[]> {
  const gates = new Map<string, Map<string, Replay>>();
  for (const replay of replays) {
    const defects = gates.get(replay.gate) ?? new Map<string, Replay>();
    gates.set(replay.gate, defects.set(replay.defect, replay));
  }
  const inOrder = (defects: Iterable<Replay>) =>
    [...defects].sort((a, b) => compareText(a.file, b.file) || (a.row ?? 0) - (b.row ?? 0));
  return new Map([...gates].map(([gate, defects]) => [gate, inOrder(defects.values())]));
}

export const gotThrough = (defects: readonly Replay[]): Replay[] => defects.filter(({ outcome }) => outcome !== "hit");

/** So many items from end to end of a list, since its first few would all show the same corner. */
export function spread<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  const picks = Array.from({ length: most }, (_, pick) => Math.floor(((pick + 0.5) * items.length) / most));
  return picks.flatMap((index) => items[index] ?? []);
}

type Located = Partial<Pick<Replay, "file" | "row" | "field">>;

export function placeWords({ file, row, field }: Located): string {
  const record = [file, row === undefined ? undefined : `row ${thousands(row)}`].filter(Boolean).join(" ");
  return [record, field].filter(Boolean).join(", ");
}

/** Two values, cut to `length` around the place where they first differ. */
export function excerpts(before: string, after: string, length: number): [string, string] {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const fits = Math.max(before.length, after.length) <= length || same < length / 2;
  const from = (text: string) => `…${text.slice(same - Math.floor(length / 4)).replace(/^[\udc00-\udfff]/, "")}`;
  return [shortened(fits ? before : from(before), length), shortened(fits ? after : from(after), length)];
}

/** `orders.csv row 12, status: "placed" → (empty)`. */
export function editWords(edit: Located & Pick<Replay, "before" | "after">): string {
  if (edit.before === undefined && edit.after === undefined) return placeWords(edit);
  const [before, after] = excerpts(edit.before ?? "", edit.after ?? "", 28);
  const shown = (text: string, whole?: string) =>
    text ? `"${text.replaceAll('"', '\\"')}"` : whole === undefined ? "(nothing)" : "(empty)";
  return `${placeWords(edit)}: ${shown(before, edit.before)} → ${shown(after, edit.after)}`;
}

export function blockerWords(blocker: Blocker): string {
  const place = placeWords(blocker);
  const head = `${blocker.code}${blocker.severity === "warning" ? " (warning)" : ""}${place && ` at ${place}`}`;
  return blocker.message ? `${head}: ${shortened(blocker.message, 200)}` : head;
}
