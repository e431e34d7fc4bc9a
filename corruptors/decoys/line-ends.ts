import * as z from "zod";
import { defineCorruptor, SettingError } from "../../src/plugin.js";
import { orders } from "../shared/examples.js";
import { lineFeed, nothing, oneSite, unitsOf, type WholeFile, wholeFile } from "../shared/files.js";
import { quoteOf } from "../shared/raw.js";
import { once } from "../shared/rows.js";

const carriageReturn = 0x0d;

/** Calls `visit` with the offset of each line feed that is not part of a value. */
function eachLineFeed({ table, bytes, encoding }: WholeFile, visit: (offset: number) => void): void {
  const { width, at } = unitsOf(encoding);
  const isCsv = table?.format === "csv";
  const quote = isCsv ? quoteOf(table).charCodeAt(0) : undefined;
  let [row, inQuotes] = [1, false];
  let record = isCsv && table.rows > 0 ? table.span(row) : undefined;
  for (let offset = 0; offset < bytes.length; offset += width) {
    if (table && record && offset >= record.start) {
      [offset, inQuotes] = [record.end, false];
      record = ++row <= table.rows ? table.span(row) : undefined;
    }
    // A header can hold a quoted line break too.
    if (at(bytes, offset) === quote) inQuotes = !inQuotes;
    if (at(bytes, offset) === lineFeed && !inQuotes) visit(offset);
  }
}

export const lineEnds = defineCorruptor({
  name: "line-ends",
  summary: "Ends every line with CRLF, or with LF where all were CRLF. A line break inside a CSV cell stays.",
  harmless: true,
  scope: "file",
  options: z.strictObject({}),
  example: orders(),
  prepare(target) {
    const whole = wholeFile(target);
    const { file, bytes, encoding } = whole;
    if (!encoding)
      throw new SettingError(["use"], `${file} is not text, so it has no line ends. Choose another decoy.`);
    const { width, at, encode } = unitsOf(encoding);
    const isBare = (offset: number) => at(bytes, offset - width) !== carriageReturn;
    let [all, bare] = [0, 0];
    eachLineFeed(whole, (offset) => {
      all++;
      if (isBare(offset)) bare++;
    });
    const converted = (): Buffer => {
      const result = Buffer.alloc(bytes.length + (bare || -all) * width);
      const extra = Buffer.from(bare ? encode(carriageReturn) : nothing);
      let [read, wrote] = [0, 0];
      eachLineFeed(whole, (offset) => {
        if (bare && !isBare(offset)) return;
        wrote += bytes.copy(result, wrote, read, bare ? offset : offset - width);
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
      after: bare ? "CRLF" : "LF",
    }));
  },
});
