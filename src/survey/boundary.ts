// What sets the missed defects of a cell apart from the caught ones, as far as they were tried.
import type { JudgedCell, JudgedTry } from "./judge.js";
import type { Example } from "./schema.js";

/** The two neighbouring tries between which the outcome turns, if it turns just once. */
export function turnOf({ tries }: JudgedCell): [JudgedTry, JudgedTry] | undefined {
  const isMiss = (at: number): boolean => tries[at]?.outcome === "miss";
  const turns = [...tries.keys()].filter((at) => at > 0 && isMiss(at) !== isMiss(at - 1));
  const [at = 0] = turns;
  return turns.length === 1 ? [tries[at - 1] as JudgedTry, tries[at] as JudgedTry] : undefined;
}

/** The marks that all of these have, and none of the others. Spots found by halving have no marks. */
export function marksOnlyOf(these: readonly JudgedTry[], others: readonly JudgedTry[]): string[] {
  const marked = these.filter(({ spot }) => spot.marks.length > 0);
  return (marked[0]?.spot.marks ?? []).filter(
    (mark) =>
      marked.every(({ spot }) => spot.marks.includes(mark)) &&
      !others.some(({ spot }) => spot.marks.includes(mark)),
  );
}

/** Whether one cut through a file parts all the missed ones from the others. */
export function stopAlike(examples: readonly Pick<Example, "file" | "row" | "outcome">[]): boolean {
  if (examples.some(({ file, row }) => row === undefined || file !== examples[0]?.file))
    return false;
  const rows = (isMiss: boolean): number[] =>
    examples.filter(({ outcome }) => (outcome === "miss") === isMiss).map(({ row = 0 }) => row);
  const stopped = rows(false);
  const passed = rows(true);
  return Math.max(...stopped) < Math.min(...passed) || Math.max(...passed) < Math.min(...stopped);
}
