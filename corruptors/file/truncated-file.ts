// Measures a check that a file arrived whole.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { type Decimal, floorAt, parseDecimal } from "../shared/decimal.js";
import { orders } from "../shared/examples.js";
import { lineFeed, nothing, oneSite, unitsOf, type WholeFile, wholeFile } from "../shared/files.js";
import { counted } from "../shared/shown.js";

export default defineCorruptor({
  name: "truncated-file",
  summary:
    "Cuts off the end of a file of any kind. CSV, JSON Lines and YAML are cut between records, and still parse.",
  scope: "file",
  options: z.strictObject({
    keep: z
      .number()
      .min(0)
      .lt(1)
      .default(0.5)
      .describe("The share that stays. 0 leaves an empty file."),
    midRecord: z.boolean().default(false).describe("Cut in the middle of a record."),
    unpack: z
      .boolean()
      .optional()
      .describe("Cut the text inside a gzipped file, and not the archive."),
  }),
  unpacks: ({ unpack }) => unpack === true,
  example: orders(),
  prepare(target, { keep, midRecord }) {
    const whole = wholeFile(target);
    const { file, bytes } = whole;
    const { width, at } = unitsOf(whole.encoding);
    // Losing only the last line break would be no defect.
    let content = bytes.length;
    while (whole.encoding && content > 0 && at(bytes, content - width) <= 0x20) content -= width;
    const byRecord = keep > 0 ? cutByRecord(whole, keep, midRecord) : undefined;
    let start =
      byRecord !== undefined && byRecord < content ? byRecord : Math.floor(content * keep);
    // Half a character would be a fault of the encoding.
    start -= start % width;
    while (start > 0 && continuesCharacter(at(bytes, start), whole.encoding)) start -= width;
    return oneSite(content > 0, () => ({
      changes: [{ kind: "bytes", file, start, end: bytes.length, bytes: nothing }],
      before: counted(bytes.length, "byte"),
      after: counted(start, "byte"),
    }));
  },
});

/** Whether a code unit is a later part of a character. */
function continuesCharacter(unit: number, encoding: WholeFile["encoding"]): boolean {
  if (encoding?.startsWith("utf-16")) return unit >= 0xdc00 && unit <= 0xdfff;
  return encoding === "utf-8" && unit >= 0x80 && unit <= 0xbf;
}

function cutByRecord(
  { table, bytes, encoding }: WholeFile,
  keep: number,
  midRecord: boolean,
): number | undefined {
  if (!table?.capabilities.lines || table.rows === 0) return undefined;
  const share = parseDecimal(String(keep)) as Decimal;
  const kept = Number(floorAt({ ...share, units: share.units * BigInt(table.rows) }, 0));
  const lost = table.span(kept + 1);
  if (lost && (midRecord || kept === 0)) return Math.floor((lost.start + lost.end) / 2);
  const { width, at } = unitsOf(encoding);
  let end = table.span(kept)?.end ?? bytes.length;
  while (end < (lost?.start ?? 0) && at(bytes, end) !== lineFeed) end += width;
  return Math.min(end + width, lost?.start ?? end);
}
