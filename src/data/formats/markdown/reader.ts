// Opens a Markdown file, whose one record is its YAML front matter.
import { asText, type Reader } from "../reader.js";
import type { Range, TextFile } from "../text-file.js";
import { soleDocument } from "../tree/documents.js";
import type { Held } from "../tree/syntax.js";
import { type TreeFormat, TreeTable } from "../tree/table.js";
import { yamlDocument } from "../yaml/records.js";

const format: TreeFormat = { name: "markdown", lines: false, brackets: false };

function frontMatterOf(file: TextFile): Range {
  const isFence = (at: number, fence: string): boolean =>
    file.holds(at, fence) && file.slice(at, file.lineEnd(at)).trimEnd() === fence;
  const next = (at: number): number => file.pastBreak(file.lineEnd(at));
  if (!isFence(file.start, "---")) {
    throw file.fault(
      file.start,
      'it has no front matter between "---" lines. Add it, or leave the file out of the glob.',
    );
  }
  const start = next(file.start);
  for (let end = start; end < file.units.length; end = next(end)) {
    if (isFence(end, "---") || isFence(end, "...")) return { start, end };
  }
  throw file.fault(
    file.start,
    'the front matter that starts here never ends. Close it with a "---" line.',
  );
}

function markdownDocument(file: TextFile): Held {
  return yamlDocument(file, frontMatterOf(file));
}

export default {
  open(file, neighbours) {
    const text = asText(file);
    const records = soleDocument(markdownDocument(text));
    return new TreeTable(file.name, format, [text], records, neighbours);
  },
  documents: { format, read: markdownDocument },
} satisfies Reader;
