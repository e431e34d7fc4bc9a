// What a format's folder gives to `openTable`: the default export of its reader.ts.
import type { Reading } from "../../config/corpus-schema.js";
import type { Table } from "../table.js";
import { TextFile } from "./text-file.js";
import type { Held } from "./tree/syntax.js";
import type { TreeFormat } from "./tree/table.js";
import type { Neighbours } from "./values.js";

/** One file to be read, with the settings for it. */
export interface SourceFile {
  /** From the corpus's root. */
  name: string;
  /** The path for messages. */
  shownAs: string;
  bytes: Buffer;
  reading: Reading;
}

export interface Reader {
  open(file: SourceFile, neighbours: Neighbours): Table | Promise<Table>;
  /** Present if a glob may name files of this format, as one record each. */
  documents?: {
    format: TreeFormat;
    read(text: TextFile): Held;
    /** Whether the file is JSON Lines under this format's extension, as Spark names its parts. */
    hasRecordLines?(text: TextFile): boolean;
  };
}

export function asText({ name, shownAs, bytes, reading }: SourceFile): TextFile {
  return new TextFile(name, shownAs, bytes, reading);
}
