// Opens JSON that may have comments and trailing commas.
import { withoutComments } from "../json/comments.js";
import { jsonTable } from "../json/reader.js";
import { JsonSyntax } from "../json/syntax.js";
import { asText, type Reader } from "../reader.js";
import type { TextFile } from "../text-file.js";
import type { TreeFormat } from "../tree/table.js";

const format: TreeFormat = { name: "jsonc", lines: false, brackets: true };

const syntaxOf = (file: TextFile): JsonSyntax => new JsonSyntax(file, withoutComments(file));

export default {
  open: (file, neighbours) => jsonTable(syntaxOf(asText(file)), format, neighbours),
  documents: {
    format,
    read(file) {
      const syntax = syntaxOf(file);
      return { syntax, node: syntax.root() };
    },
  },
} satisfies Reader;
