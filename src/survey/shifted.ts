// A dropped column moves the later ones, which may trip a check that reads one of those by its position.
import type { Cell } from "./cells.js";
import { checkOf, type Judge } from "./judge.js";

/** Whether a dropped column drew only the complaints that other fields' values draw. */
export function mayBeShifted(cell: Cell, cells: readonly Cell[], judge: Judge): boolean {
  const { answered } = judge.cell(cell);
  if (cell.defect !== "dropped-column" || !answered) return false;
  const others = cells.filter(
    (one) => one.surveyed === cell.surveyed && one.defect !== cell.defect,
  );
  return answered.credited.every((complaint) => {
    const drewIt = others.filter((other) =>
      judge.cell(other).answered?.credited.some((one) => checkOf(one) === checkOf(complaint)),
    );
    // A ragged row has no field. If it drew the same, the check counts cells.
    const isOfAnother = ({ field }: Cell): boolean => field !== undefined && field !== cell.field;
    return drewIt.length > 0 && drewIt.every(isOfAnother);
  });
}
