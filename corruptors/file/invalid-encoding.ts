// Measures a check that a file is valid in its encoding.
import * as z from "zod";
import { defineCorruptor, SettingError, type Table } from "../../src/plugin.js";
import { isText } from "../shared/cells.js";
import { orders } from "../shared/examples.js";
import { type Encoding, oneSite, unitsOf, wholeFile } from "../shared/files.js";
import { name } from "../shared/options.js";
import type { Span } from "../shared/raw.js";

/** A Latin-1 é, half of a surrogate pair, and a byte that Windows-1252 leaves unassigned. */
const strays: Record<Encoding, number> = {
  "utf-8": 0xe9,
  "utf-16le": 0xd800,
  "utf-16be": 0xd800,
  "windows-1252": 0x81,
};

export default defineCorruptor({
  name: "invalid-encoding",
  summary:
    "Puts a byte that the file's encoding does not allow into the last text of any text file.",
  scope: "file",
  unpacks: () => true,
  options: z.strictObject({ field: name.optional().describe("The field to put it in.") }),
  example: orders(),
  prepare(target, { field }) {
    const whole = wholeFile(target);
    const { encoding } = whole;
    if (!encoding) {
      throw new SettingError(
        ["use"],
        `${whole.file} is not text in UTF-8 or UTF-16, so it has no encoding to break. Use truncated-file.`,
      );
    }
    const { width, at, encode } = unitsOf(encoding);
    const cell = lastText(field === undefined ? whole.table : target.table, field);
    if (!cell && field !== undefined)
      throw new SettingError(["field"], `"${field}" holds no text. Choose another, or none.`);
    const file = cell?.file ?? whole.file;
    const bytes = target.corpus.bytes(file);
    const unit = (offset: number) => String.fromCharCode(at(bytes, offset));
    // Inside the quotes, or the block of a YAML text, so that only the encoding is at fault.
    const mayBeBlock = whole.table?.form?.delimiter === undefined;
    let start = cell?.start ?? bytes.length;
    if (cell && mayBeBlock && "|>".includes(unit(start))) start = cell.end;
    else if (cell && `"'`.includes(unit(start))) start += width;
    while (!cell && start > 0 && /[\s"'}\]]/.test(unit(start - width))) start -= width;
    const stray = encode(strays[encoding]);
    return oneSite(true, () => ({
      changes: [{ kind: "bytes", file, start, end: start, bytes: stray }],
      ...(field === undefined ? {} : { field }),
      before: encoding,
      after: `0x${Buffer.from(stray).toString("hex")} at byte ${start}`,
    }));
  },
});

/** The last cell with a word in it; or else, in the named field, the last with any text. */
function lastText(table: Table | undefined, field: string | undefined): Span | undefined {
  if (!table) return undefined;
  const columns = (field === undefined ? table.fields() : [field]).map((one) => table.column(one));
  for (let row = table.rows; row >= 1; row--) {
    const column = columns.findLast(
      (one) => isText(one, row) && (field !== undefined || /\p{L}{2}/u.test(one.text(row))),
    );
    if (column) return table.span(row, column.field);
  }
  return undefined;
}
