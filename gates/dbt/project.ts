// A dbt project's models, seeds and sources, read from its files without dbt.
import { posix } from "node:path";
import type { ProjectFolder, ProjectTables, Settings } from "../preset_kit/claims.js";
import { isOff, list, mapping, text, texts } from "../preset_kit/loose.js";
import { beside, isUnder, stemOf } from "../preset_kit/paths.js";
import { type Relation, records, relationOf } from "./sql.js";
import { versionsOf } from "./versions.js";

/** A model, a seed or a source's table, as a schema file describes it. */
export interface Node {
  /** A model's name, or "source.table". */
  key: string;
  isSource: boolean;
  settings: Settings;
  /** Those that lead to its schema file, below the folder of models or seeds. */
  folders: string[];
}

/** The node that `ref('a')` or `source('a', 'b')` names. */
export function keyOf(reference: string): string | undefined {
  const [, kind, first, second] =
    /\b(ref|source)\s*\(\s*['"]([^'"]+)['"](?:\s*,\s*['"]([^'"]+)['"])?/.exec(reference) ?? [];
  if (kind === "source") return `${first}.${second}`;
  const version = /\bref\s*\([^)]*\bv(?:ersion)?\s*=\s*['"]?([\w.]+)/.exec(reference)?.[1];
  return version === undefined ? (second ?? first) : `${second ?? first}.v${version}`;
}

function externalLocation(source: Settings, table: Settings): string {
  const places = [table, source].flatMap((one) => [mapping(one.config).meta, one.config, one.meta]);
  const location =
    places.map((place) => text(mapping(place).external_location)).find(Boolean) ?? "";
  const path = /^\w+\(\s*'([^']+)'/.exec(location)?.[1] ?? location.replace(/^'|'$/g, "");
  return path
    .replaceAll("{name}", text(table.name))
    .replaceAll("{identifier}", text(table.identifier ?? table.name));
}

/** dbt reads schema files in these too. */
const otherFolders = {
  "snapshot-paths": "snapshots",
  "analysis-paths": "analyses",
  "macro-paths": "macros",
};

export class DbtProject {
  readonly settings: Settings;
  readonly nodes: Node[] = [];
  readonly seeds = new Map<string, string>();
  readonly singularTests: string[];
  readonly unitTests: string[] = [];
  /** A source is a table that a seed makes, which `dbt build` does not know to load first. */
  seedsAreSources = false;
  readonly #models = new Map<string, string>();
  /** The file of each model. */
  readonly #paths = new Map<string, string>();
  readonly #files = new Map<string, string>();
  readonly #relations = new Map<string, Relation>();

  constructor(
    private readonly definition: string,
    private readonly folder: ProjectFolder,
  ) {
    this.settings = mapping(folder.document(definition));
    const models = this.#filesIn("model-paths", "models");
    const seeds = this.#filesIn("seed-paths", "seeds");
    for (const file of seeds.filter((name) => name.endsWith(".csv")))
      this.seeds.set(stemOf(file), file);
    for (const file of models.filter((name) => name.endsWith(".sql"))) {
      this.#models.set(stemOf(file), folder.text(file));
      this.#paths.set(stemOf(file), file);
    }
    const tests = this.#filesIn("test-paths", "tests");
    this.singularTests = tests.filter((file) => /\.sql$/.test(file) && !/\/generic\//.test(file));
    for (const [name, file] of this.seeds) this.#files.set(name, file);
    const others = Object.entries(otherFolders).flatMap(([key, usual]) =>
      this.#filesIn(key, usual),
    );
    for (const file of new Set([...models, ...seeds, ...tests, ...others]))
      if (/\.ya?ml$/.test(file)) this.#describe(file);
  }

  get size(): number {
    return this.#models.size + this.seeds.size;
  }

  /** The files that its seeds and sources are. */
  get sourceFiles(): string[] {
    return [...this.#files.values()];
  }

  /** Whether a source is neither a seed nor a file, and so lies in a database. */
  get readsDatabase(): boolean {
    return this.nodes.some(({ key, isSource }) => isSource && !this.#files.has(key));
  }

  /** Reads the header of each seed and file source. */
  async open(tables: ProjectTables): Promise<void> {
    for (const [key, file] of this.#files) {
      const spelling = await tables.spelling(file);
      this.#relations.set(key, (column) => {
        const field = column === records ? records : spelling(column);
        return field === undefined
          ? `${file} has no column ${column}`
          : { file, field, isCast: false };
      });
    }
  }

  relation(key: string): Relation {
    if (this.isDisabled(key)) return () => `${key} is disabled`;
    const known = this.#relations.get(key);
    if (known) return known;
    const sql = this.#models.get(key);
    // Set first, so that a model which selects from itself ends.
    this.#relations.set(
      key,
      () => `${key} is not a seed, a source with one local file, or a SQL model`,
    );
    const find = (reference: string) => this.relation(keyOf(reference) ?? reference);
    if (sql !== undefined) this.#relations.set(key, relationOf(sql, key, find));
    return this.relation(key);
  }

  enforcesInSql(key: string): boolean {
    return /["']enforced["']\s*:\s*true/i.test(this.#models.get(key) ?? "");
  }

  /** Every node that this one is built from. */
  ancestors(key: string): Set<string> {
    const found = new Set([key]);
    for (const name of found) {
      for (const reference of this.#models.get(name)?.match(/\{\{.*?\}\}/gs) ?? [])
        found.add(keyOf(reference) ?? key);
    }
    found.delete(key);
    return found;
  }

  /** A seed's `column_types`. */
  columnTypes(name: string): Settings {
    return Object.assign({}, ...this.#configured(name, "column_types").map(mapping));
  }

  /** dbt then builds it no more, and runs none of its tests. */
  isDisabled(key: string): boolean {
    const inSql = /\bconfig\s*\([^)]*\benabled\s*=\s*(\w+)/.exec(this.#models.get(key) ?? "")?.[1];
    return isOff(inSql ?? this.#configured(key, "enabled").at(-1));
  }

  /** A setting of a seed or model, from dbt_project.yml down to its own description. */
  #configured(key: string, setting: string): unknown[] {
    const kind = this.seeds.has(key) ? "seed" : "model";
    const path = this.seeds.get(key) ?? this.#paths.get(key);
    const levels: Settings[] = [];
    if (path !== undefined) {
      const root = this.#folders(`${kind}-paths`, `${kind}s`).find((one) => isUnder(path, one));
      const steps = posix
        .relative(root ?? ".", path)
        .replace(/\.\w+$/, "")
        .split("/");
      levels.push(mapping(this.settings[`${kind}s`]));
      for (const step of [text(this.settings.name), ...steps])
        levels.push(mapping(levels.at(-1)?.[step]));
    }
    levels.push(mapping(this.nodes.find((node) => node.key === key)?.settings.config));
    return levels.flatMap((level) => level[`+${setting}`] ?? level[setting] ?? []);
  }

  #folders(key: string, usual: string): string[] {
    return texts(this.settings[key] ?? usual).map((path) => beside(this.definition, path));
  }

  #filesIn(key: string, usual: string): string[] {
    const folders = this.#folders(key, usual);
    return this.folder.files.filter((file) => folders.some((folder) => isUnder(file, folder)));
  }

  #describeVersions(model: Settings, folders: string[]): void {
    const versions = versionsOf(model);
    for (const { key, stems, settings } of versions) {
      this.nodes.push({ key, isSource: false, settings, folders });
      const file = stems.map((stem) => this.#paths.get(stem)).find(Boolean);
      if (file === undefined) continue;
      this.#paths.set(key, file);
      this.#models.set(key, this.folder.text(file));
    }
    // A `ref` that names no version is to the latest.
    const latest = versions.find(({ isLatest }) => isLatest);
    if (latest) this.#models.set(text(model.name), `select * from {{ ref('${latest.key}') }}`);
  }

  #describe(schemaFile: string): void {
    const top = mapping(this.folder.document(schemaFile));
    const folders = posix
      .relative(posix.dirname(this.definition), schemaFile)
      .split("/")
      .slice(1, -1);
    for (const settings of [top.seeds, top.models, top.snapshots].flatMap(list).map(mapping)) {
      if (settings.versions) this.#describeVersions(settings, folders);
      else this.nodes.push({ key: text(settings.name), isSource: false, settings, folders });
    }
    this.unitTests.push(...list(top.unit_tests).map((test) => text(mapping(test).name)));
    for (const source of list(top.sources).map(mapping)) {
      for (const settings of list(source.tables).map(mapping)) {
        const key = `${text(source.name)}.${text(settings.name)}`;
        this.nodes.push({ key, isSource: true, settings, folders });
        const location = externalLocation(source, settings);
        const seed = this.seeds.get(text(settings.identifier ?? settings.name));
        const file = location ? beside(this.definition, location) : seed;
        if (file === undefined || location.startsWith("/") || !this.folder.has(file)) continue;
        this.#files.set(key, file);
        this.seedsAreSources ||= !location;
      }
    }
  }
}
