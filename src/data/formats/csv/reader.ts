// Opens delimited text, with a comma where the file does not show its delimiter.
import { formats } from "../../../config/formats.js";
import { asText, type Reader } from "../reader.js";
import { CsvTable } from "./table.js";

export default {
  open: (file, neighbours) => new CsvTable(asText(file), formats.csv.delimiter, neighbours),
} satisfies Reader;
