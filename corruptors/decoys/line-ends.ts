// A decoy for a check that depends on how lines end.
import * as z from "zod";
import { defineCorruptor, SettingError } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { lineFeed, nothing, oneSite, unitsOf, type WholeFile, wholeFile } from "../shared/files.js";
import { isDelimited, quoteOf } from "../shared/raw.js";
import { once } from "../shared/rows.js";

const carriageReturn = 0x0d;

/** Calls `visit` with the offset of each line feed that is not part of a value. */
function eachLineFeed(
  { table, bytes, encoding }: WholeFile,
  visit: (offset: number) => void,
): void {
  const { width, at } = unitsOf(encoding);
  const hasCells = table !== undefined && isDelimited(table);
  const quote = hasCells ? quoteOf(table).charCodeAt(0) : undefined;
  let row = 1;
  let inQuotes = false;
  let record = hasCells && table.rows > 0 ? table.span(row) : undefined;
  for (let offset = 0; offset < bytes.length; offset += width) {
    if (table && record && offset >= record.start) {
      offset = record.end;
      inQuotes = false;
      row++;
      record = row <= table.rows ? table.span(row) : undefined;
    }
    // A header can hold a quoted line break too.
    if (at(bytes, offset) === quote) inQuotes = !inQuotes;
    if (at(bytes, offset) === lineFeed && !inQuotes) visit(offset);
  }
}

export default defineCorruptor({
  name: "line-ends",
  summary:
    "Ends every line with CRLF, or with LF where all were CRLF. A line break inside a CSV cell stays.",
  harmless: true,
  scope: "file",
  unpacks: () => true,
  options: z.strictObject({}),
  example: orders(),
  prepare(target) {
    const whole = wholeFile(target);
    const { file, bytes, encoding } = whole;
    if (!encoding)
      throw new SettingError(
        ["use"],
        `${file} is not text, so it has no line ends. Choose another decoy.`,
      );
    const { width, at, encode } = unitsOf(encoding);
    const isBare = (offset: number) => at(bytes, offset - width) !== carriageReturn;
    let all = 0;
    let bare = 0;
    eachLineFeed(whole, (offset) => {
      all++;
      if (isBare(offset)) bare++;
    });
    // One bare line feed makes all line ends CRLF.
    const addsReturns = bare > 0;
    const converted = (): Buffer => {
      const result = Buffer.alloc(bytes.length + (addsReturns ? bare : -all) * width);
      const extra = Buffer.from(addsReturns ? encode(carriageReturn) : nothing);
      let read = 0;
      let wrote = 0;
      eachLineFeed(whole, (offset) => {
        if (addsReturns && !isBare(offset)) return;
        wrote += bytes.copy(result, wrote, read, addsReturns ? offset : offset - width);
        wrote += extra.copy(result, wrote);
        read = offset;
      });
      bytes.copy(result, wrote, read);
      return result;
    };
    const content = once(converted);
    return oneSite(all > 0, () => ({
      changes: [{ kind: "bytes", file, start: 0, end: bytes.length, bytes: content() }],
      before: bare === 0 ? "CRLF" : bare === all ? "LF" : "mixed",
      after: addsReturns ? "CRLF" : "LF",
    }));
  },
});
