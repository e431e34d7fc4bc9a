// Opens a Parquet file.
import type { Reader } from "../reader.js";
import { ParquetTable } from "./table.js";

export default {
  open: ({ name, shownAs, bytes }, neighbours) =>
    new ParquetTable(name, shownAs, bytes, neighbours),
} satisfies Reader;
