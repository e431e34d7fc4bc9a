// Tables in many files, and gzipped ones, for the presets that hand a table to a Python tool.
import { type PresetContext, SettingError, type Table } from "../../src/plugin.js";

/** What frames.py and soda_tables.py need of a table in many files. */
export interface PartsSource {
  format: string;
  parts: { file: string; partition: NonNullable<Table["parts"]>[number]["partition"] }[];
}

/** The parts of the folder or glob of this name. Undefined if it is neither. */
export async function partsOf(
  path: readonly string[],
  name: string,
  { corpora: [corpus] }: PresetContext,
): Promise<PartsSource | undefined> {
  if (!corpus || corpus.files.includes(name)) return undefined;
  const isFolder = name === "." || corpus.files.some((file) => file.startsWith(`${name}/`));
  if (!isFolder && !/[*?[{]/.test(name)) return undefined;
  const { format, parts } = await corpus.table(name);
  if (!parts)
    throw new SettingError(path, `"${name}" names documents of one record each. Name a table.`);
  return { format, parts: parts.map(({ table, partition }) => ({ file: table.name, partition })) };
}

/** Beside plain data, a gzipped file is often an old copy, so it counts only when it is named. */
export function preferPlain(files: readonly string[]): readonly string[] {
  const plain = files.filter((file) => !/\.gz$/i.test(file));
  return plain.length > 0 ? plain : files;
}

/** These files, with each folder of parts in the place of its parts. A part that is all alone stays a file. */
export function withFolders(files: readonly string[], context: PresetContext): readonly string[] {
  if (files.length === 1 && !files[0]?.includes("=")) return files;
  const folders = [...context.foldersOfParts()];
  const folderOf = new Map(
    folders.flatMap(([folder, parts]) => parts.map((part) => [part, folder])),
  );
  return [...new Set(files.map((file) => folderOf.get(file) ?? file))];
}
