// Opens one sheet of an Excel workbook.
import type { Reader } from "../reader.js";
import { XlsxTable } from "./table.js";

export default {
  open: (file, neighbours) => new XlsxTable(file, neighbours),
} satisfies Reader;
