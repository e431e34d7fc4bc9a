// Tells whether a derived gate already measures the check that answered a cell.
import type { GateConfig } from "../../config/schema.js";
import { matcher } from "../../results/outcome.js";
import type { AnsweredCell } from "./answered.js";

/** The gate is on the cell's corpus and validator. */
export function covers({ corruptor }: GateConfig, { cell, complaints }: AnsweredCell): boolean {
  const { expect, file = cell.file, use } = corruptor;
  if (!expect) return false;
  const isSameField = [corruptor.field].flat().includes(cell.field);
  const isSamePlace = file === cell.file && (isSameField || cell.field === undefined);
  // A bare code may be that of another check of the same kind.
  const namesCheck = expect.message !== undefined || (file === cell.file && !!expect.field);
  // A gate with another corruptor would not show the defects that got through.
  const showsAll = cell.result === "caught" || use === cell.corruptor.use;
  const isExpected = matcher({ ...expect, sameRow: false }, () => []);
  return (
    (isSamePlace || namesCheck) && showsAll && complaints.every((drawn) => drawn.some(isExpected))
  );
}
