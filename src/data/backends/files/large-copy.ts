// The notice that a corpus is costly to copy.
import { counted } from "../../../base/text.js";
import type { Corpus } from "./corpus.js";

const manyBytes = 100e6;
/** Each is looked at before every call. */
const manyFiles = 5000;

interface Size {
  bytes: number;
  files: number;
}

const weightOf = ({ bytes, files }: Size): number => Math.max(bytes / manyBytes, files / manyFiles);

function inWords({ bytes, files }: Size): string {
  const size = bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
  return files === 1 ? size : `${size} in ${counted(files, "file")}`;
}

/** The file itself, or the highest folder above it that can be excluded whole. */
function partOf(file: string, neededFolders: ReadonlySet<string>): string {
  return foldersAbove(file).find((folder) => !neededFolders.has(folder)) ?? file;
}

function foldersAbove(file: string): string[] {
  return [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1));
}

/** Nothing, unless the files that no gate edits are many or large. */
export function largeCopyNotice(
  id: string,
  corpus: Corpus,
  edited: ReadonlySet<string>,
  kind: "corpus" | "project" = "corpus",
): string | undefined {
  const neededFolders = new Set([...edited].flatMap(foldersAbove));
  const total: Size = { bytes: 0, files: 0 };
  const parts = new Map<string, Size>();
  for (const [file, { size }] of corpus.listing.files) {
    if (edited.has(file)) continue;
    const name = partOf(file, neededFolders);
    const part = parts.get(name) ?? { bytes: 0, files: 0 };
    parts.set(name, part);
    for (const sum of [part, total]) {
      sum.bytes += size;
      sum.files += 1;
    }
  }
  if (weightOf(total) < 1) return undefined;
  const biggest = [...parts]
    .sort(([, a], [, b]) => weightOf(b) - weightOf(a))
    .filter(([, size], rank) => rank === 0 || (rank < 3 && weightOf(size) >= weightOf(total) / 20))
    .map(([name, size]) => `${name} (${inWords(size)})`);
  const what = kind === "corpus" ? `Corpus ${id}` : `The project that confirms ${id}`;
  const owner = kind === "corpus" ? "the corpus's" : "confirmWith's";
  return (
    `${what} is large: each job copies ${inWords(total)} that no gate edits, above all ${biggest.join(", ")}. ` +
    `List what the checks do not read under ${owner} \`exclude\`.`
  );
}
