// Opens delimited text, with a tab where the file does not show its delimiter.
import { formats } from "../../../config/formats.js";
import { CsvTable } from "../csv/table.js";
import { asText, type Reader } from "../reader.js";

export default {
  open: (file, neighbours) => new CsvTable(asText(file), formats.tsv.delimiter, neighbours),
} satisfies Reader;
