// Writes small workbooks.
import { zipSync } from "fflate";

export const zip = (parts) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, Buffer.from(text)])),
    ),
  );

/** Cells with no `r`, inline strings and a prefix, as some writers make them. Style 1 is a date. */
export function workbook(sheets, properties = "") {
  const cell = (value) =>
    typeof value === "number"
      ? `<x:c><x:v>${value}</x:v></x:c>`
      : value.startsWith("<")
        ? value
        : `<x:c t="inlineStr"><x:is><x:t>${value}</x:t></x:is></x:c>`;
  const sheet = (rows) =>
    `<x:worksheet><x:sheetData>${rows.map((row) => `<x:row>${row.map(cell).join("")}</x:row>`).join("")}</x:sheetData></x:worksheet>`;
  const relation = (id, type) =>
    `<Relationship Id="${id}" Type="t/${type}" Target="/xl/${id}.xml"/>`;
  const names = Object.keys(sheets);
  return zip({
    "_rels/.rels": `<r>${relation("book", "officeDocument")}</r>`,
    "xl/book.xml": `<w>${properties}${names.map((name) => `<sheet name="${name}" r:id="${name}"/>`).join("")}</w>`,
    "xl/_rels/book.xml.rels": `<r>${relation("styles", "styles")}${names.map((name) => relation(name, "worksheet")).join("")}</r>`,
    "xl/styles.xml": '<s><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></s>',
    ...Object.fromEntries(names.map((name) => [`xl/${name}.xml`, sheet(sheets[name])])),
  });
}
