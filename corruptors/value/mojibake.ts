// Measures a check for text that was read in the wrong encoding.
import { defineCorruptor } from "../../src/plugin.js";
import { cannotHold, itemColumn, rewritingText } from "../shared/cells.js";
import { csv } from "../shared/examples.js";
import { fieldOnly } from "../shared/options.js";

// What Windows-1252 has from 0x80 to 0x9f. Node's own decoder has read these as Latin-1 in some releases.
const upper = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

function misread(text: string): string {
  const latin = Buffer.from(text).toString("latin1");
  return latin.replace(/[\x80-\x9f]/g, (byte) => upper.charAt(byte.charCodeAt(0) - 0x80));
}

export default defineCorruptor({
  name: "mojibake",
  summary:
    "Writes a value's UTF-8 as if it had been read as Windows-1252. Only text beyond ASCII is a site.",
  options: fieldOnly,
  example: csv(["id,city", "1,Zürich", "2,Oslo"], { field: "city" }, "cities.csv"),
  prepare({ table }, { field }) {
    if (table.form?.encoding === "windows-1252") {
      throw cannotHold(
        table,
        "in Windows-1252, mojibake has the bytes of good UTF-8",
        "Use invalid-encoding",
      );
    }
    return rewritingText(table, itemColumn(table, field), (text) =>
      /[^\0-~]/.test(text) ? misread(text) : undefined,
    );
  },
});
