import { posix } from "node:path";
import { GatespikeError } from "../base/errors.js";
import { Corpus } from "../corpus/corpus.js";
import { looksLikeTable } from "../corpus/formats/open.js";
import type { Table } from "../corpus/table.js";
import { type Folder, stemOf, Unusable } from "./folder.js";

export interface Shape {
  file: string;
  fields: readonly string[];
  rows: number;
  format: Table["format"];
  /** It is one record, and no list of them. */
  isDocument: boolean;
}

interface Wanted {
  /** Names that the file may be called by. */
  names: string[];
  required: string[];
  optional?: string[];
  records?: string | undefined;
  /** A folder of documents, one record each, will do. */
  documents?: boolean;
}

const settingsFile =
  /(^|\/)(package(-lock)?|[jt]sconfig.*|biome|composer|profiles|packages|.*compose|pnpm-.*)\.(json|ya?ml)$/;
const wordsOf = (name: string): string[] => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

export const mayBeData = (file: string): boolean => looksLikeTable(file) && !settingsFile.test(file);

/** The data in a folder. Most tools' definitions do not name their file, so it is found by its columns. */
export class Tables {
  /** The files that could not be read, and why. */
  readonly faults = new Map<string, string>();
  readonly #shapes = new Map<string, Promise<Shape | undefined>>();

  constructor(
    private readonly folder: Folder,
    readonly files: readonly string[],
  ) {}

  shape(file: string, records?: string): Promise<Shape | undefined> {
    const key = JSON.stringify([file, records]);
    const shape = this.#shapes.get(key) ?? this.#open(file, records);
    this.#shapes.set(key, shape);
    return shape;
  }

  /** A column as the file spells it, for SQL, which ignores case. */
  async spelling(file: string): Promise<(field: string) => string | undefined> {
    const fields = (await this.shape(file))?.fields;
    return (field) => {
      if (!fields || fields.includes(field)) return field;
      return fields.find((own) => own.toLowerCase() === field.toLowerCase());
    };
  }

  /** The file that fits best, with a note that says how it was chosen. */
  async fitting(wanted: Wanted): Promise<Shape & { note: string }> {
    const columns = [...new Set([...wanted.required, ...(wanted.optional ?? [])])];
    const hints = new Set(wanted.names.flatMap(wordsOf));
    const scored = [];
    for (const file of this.#candidates(wanted.documents)) {
      const shape = await this.shape(file, wanted.records);
      if (!shape || (shape.isDocument && !wanted.documents)) continue;
      const has = (name: string) => shape.fields.some((field) => field === name || field.startsWith(`${name}.`));
      const words = wordsOf(stemOf(file));
      const named = words.filter((word) => hints.has(word)).length / (words.length || 1);
      const lacks = wanted.required.filter((name) => !has(name));
      scored.push({ shape, shared: columns.filter(has).length, named, lacks });
    }
    scored.sort((a, b) => b.shared - a.shared || b.named - a.named || b.shape.rows - a.shape.rows);
    const least = wanted.required.length > 0 ? 1 : columns.length / 2;
    const [best, ...others] = scored.filter(({ lacks, shared }) => lacks.length === 0 && shared >= least);
    if (!best) throw new Unusable(this.#misfit(scored[0]));
    const rivals = others
      .filter(({ shape, shared }) => shared === best.shared && !shape.isDocument)
      .map(({ shape }) => shape.file);
    const also =
      rivals.length > 0 ? ` So would ${rivals.slice(0, 3).join(", ")}: \`gatespike init FILE\` picks one.` : "";
    return { ...best.shape, note: `It names no file, and ${best.shape.file} fits its columns.${also}` };
  }

  #misfit(nearest: { shape: Shape; shared: number; lacks: string[] } | undefined): string {
    if (nearest?.shared && nearest.lacks.length > 0) {
      return `no data file has its columns: the nearest, ${nearest.shape.file}, lacks ${nearest.lacks.join(", ")}`;
    }
    const [fault] = [...this.faults].filter(([file]) => !/\.(json|ya?ml)$/i.test(file));
    return `no data file here has its columns${fault ? `. One could not be read: ${fault[1]}` : ""}`;
  }

  /** Of many JSON or YAML files in one folder, the first few stand for the rest. */
  #candidates(withGlobs = false): string[] {
    const counts = new Map<string, number>();
    const files = this.files.filter((file) => {
      if (!/\.(json|ya?ml)$/i.test(file)) return true;
      const glob = posix.join(posix.dirname(file), `*${posix.extname(file)}`);
      counts.set(glob, (counts.get(glob) ?? 0) + 1);
      return (counts.get(glob) ?? 0) <= 50;
    });
    const isWhole = (glob: string, count: number): boolean =>
      count ===
      this.folder.files.filter((file) => glob === posix.join(posix.dirname(file), `*${posix.extname(file)}`)).length;
    const globs = [...counts].filter(([glob, count]) => withGlobs && count > 1 && isWhole(glob, count));
    return [...globs.map(([glob]) => glob), ...files];
  }

  async #open(file: string, records?: string): Promise<Shape | undefined> {
    try {
      const corpus = new Corpus({ path: corpusOf(file) }, this.folder.root);
      const table = await corpus.table(posix.basename(file), records === undefined ? {} : { records });
      const { rows, format, documents } = table;
      return { file, fields: table.fields(), rows, format, isDocument: documents };
    } catch (error) {
      if (!(error instanceof GatespikeError)) throw error;
      this.faults.set(file, error.message);
      return undefined;
    }
  }
}

/** A file is a corpus by itself. Documents need their folder. */
export function corpusOf(file: string): string {
  return stemOf(file) === "*" ? posix.dirname(file) : file;
}
