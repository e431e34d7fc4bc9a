// Finds the data files in a folder, and the one that a definition was written for.
import { posix } from "node:path";
import { GatespikeError, SettingError } from "../base/errors.js";
import { looksLikeTable, mayHoldSettings } from "../config/formats.js";
import { Corpus } from "../data/backends/files/corpus.js";
import { foldersOfParts } from "../data/formats/parts/names.js";
import type { ProjectTables, Shape, WantedTable } from "../validators/presets/claims.js";
import { type Folder, stemOf } from "./folder.js";
import { shapeOf } from "./shape.js";

const settingsFile =
  /(^|\/)(package(-lock)?|[jt]sconfig.*|biome|composer|profiles|packages|.*compose|pnpm-.*)\.(json|ya?ml)$/;
const wordsOf = (name: string): string[] => name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The glob for the files of this one's kind in its folder. */
const globAround = (file: string): string =>
  posix.join(posix.dirname(file), `*${posix.extname(file)}`);

export const mayBeData = (file: string): boolean =>
  looksLikeTable(file) && !settingsFile.test(file);

/** The files that may be data, with each folder of parts in the place of its parts. */
export function withFolders(files: readonly string[]): string[] {
  const folderOf = new Map<string, string>();
  for (const [folder, parts] of foldersOfParts(files)) {
    // The configuration is written into the root, which would then hold more than parts.
    if (folder !== ".") for (const part of parts) folderOf.set(part, folder);
  }
  return [...new Set(files.map((file) => folderOf.get(file) ?? file))];
}

/** The data in a folder. Most tools' definitions do not name their file, so it is found by its columns. */
export class Tables implements ProjectTables {
  /** The files that could not be read, and why. */
  readonly faults = new Map<string, string>();
  readonly #shapes = new Map<string, Promise<Shape | undefined>>();

  /** With `within`, the files are read as that corpus's settings say. */
  constructor(
    private readonly folder: Pick<Folder, "root" | "files">,
    readonly files: readonly string[],
    private readonly within?: { corpus: Corpus; path: string },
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
  async fitting(wanted: WantedTable): Promise<Shape & { note: string }> {
    const columns = [...new Set([...wanted.required, ...(wanted.optional ?? [])])];
    const hints = new Set(wanted.names.flatMap(wordsOf));
    const scored = [];
    const shapes: (Shape | undefined)[] = [];
    for (const file of this.#candidates(wanted.documents)) {
      const shape = await this.shape(file, wanted.records);
      shapes.push(shape, shape?.whole);
    }
    for (const shape of shapes) {
      if (!shape || (shape.isDocument && !wanted.documents)) continue;
      const has = (name: string) =>
        shape.fields.some((field) => field === name || field.startsWith(`${name}.`));
      const words = wordsOf(stemOf(shape.file));
      const named = words.filter((word) => hints.has(word)).length / (words.length || 1);
      const lacks = wanted.required.filter((name) => !has(name));
      const isNamesake =
        wanted.names.some((name) => `${wordsOf(name)}` === `${words}`) && words.length > 0;
      const isBeside = posix.dirname(shape.file) === posix.dirname(wanted.definition ?? "/");
      const shared = columns.filter(has).length;
      scored.push({
        shape,
        shared,
        named,
        lacks,
        namesake: Number(isNamesake && shared > 0),
        beside: Number(isBeside),
      });
    }
    // In a configured corpus, more rows must not move the gates to another file.
    const size = ({ shape }: { shape: Shape }): number => (this.within ? 0 : shape.rows);
    scored.sort(
      (a, b) =>
        b.namesake - a.namesake ||
        b.shared - a.shared ||
        b.named - a.named ||
        b.beside - a.beside ||
        size(b) - size(a),
    );
    const usual = wanted.required.length > 0 ? 1 : columns.length / 2;
    // A configuration has already paired the definition with its data.
    const least = this.within && !wanted.documents ? 0 : usual;
    const [best, ...others] = scored.filter(
      ({ lacks, shared }) => lacks.length === 0 && shared >= least,
    );
    if (!best) throw new SettingError([], this.#misfit(scored[0]));
    const rivals = others
      .filter(
        ({ shape, shared, namesake }) =>
          shared === best.shared && namesake === best.namesake && !shape.isDocument,
      )
      .map(({ shape }) => shape.file);
    const also =
      rivals.length > 0
        ? ` So would ${rivals.slice(0, 3).join(", ")}: \`gatespike init FILE\` picks one.`
        : "";
    return {
      ...best.shape,
      note: `It names no file, and ${best.shape.file} fits its columns.${also}`,
    };
  }

  #misfit(nearest: { shape: Shape; shared: number; lacks: string[] } | undefined): string {
    if (nearest?.shared && nearest.lacks.length > 0) {
      return `no data file has its columns: the nearest, ${nearest.shape.file}, lacks ${nearest.lacks.join(", ")}`;
    }
    const [fault] = [...this.faults].filter(([file]) => !mayHoldSettings(file));
    return `no data file here has its columns${fault ? `. One could not be read: ${fault[1]}` : ""}`;
  }

  /** Of many JSON or YAML files in one folder, the first few stand for the rest. */
  #candidates(withGlobs = false): string[] {
    const counts = new Map<string, number>();
    const files = this.files.filter((file) => {
      if (!mayHoldSettings(file)) return true;
      const glob = globAround(file);
      counts.set(glob, (counts.get(glob) ?? 0) + 1);
      return (counts.get(glob) ?? 0) <= 50;
    });
    const isWhole = (glob: string, count: number): boolean =>
      count === this.folder.files.filter((file) => glob === globAround(file)).length;
    const globs = [...counts].filter(
      ([glob, count]) => withGlobs && count > 1 && isWhole(glob, count),
    );
    return [...globs.map(([glob]) => glob), ...files];
  }

  async #open(file: string, records?: string): Promise<Shape | undefined> {
    try {
      const path = this.within?.path ?? corpusOf(file);
      const corpus = this.within?.corpus ?? new Corpus({ path }, this.folder.root);
      const isFolder = !corpus.isFile && path === file;
      const table = await corpus.table(
        corpus.isFile ? corpus.name : posix.relative(path, file) || ".",
        records === undefined ? {} : { records },
      );
      return { ...shapeOf(table, file, corpusOf(file)), isFolder };
    } catch (error) {
      if (!(error instanceof GatespikeError)) throw error;
      this.faults.set(file, error.message);
      return undefined;
    }
  }
}

/** A file, or a folder of parts, is a corpus by itself. Documents need their folder. */
export function corpusOf(file: string): string {
  return stemOf(file) === "*" ? posix.dirname(file) : file;
}
