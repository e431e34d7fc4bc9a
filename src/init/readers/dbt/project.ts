import { posix } from "node:path";
import type { Settings } from "../../claim.js";
import { beside, type Folder, isUnder, stemOf } from "../../folder.js";
import { list, mapping, text, texts } from "../../loose.js";
import type { Tables } from "../../tables.js";
import { type Relation, relationOf } from "./sql.js";

/** A model, a seed or a source's table, as a schema file describes it. */
export interface Node {
  /** A model's name, or "source.table". */
  key: string;
  isSource: boolean;
  settings: Settings;
}

/** The node that `ref('a')` or `source('a', 'b')` names. */
export function keyOf(reference: string): string | undefined {
  const [, kind, first, second] =
    /\b(ref|source)\s*\(\s*['"]([^'"]+)['"](?:\s*,\s*['"]([^'"]+)['"])?/.exec(reference) ?? [];
  return kind === "source" ? `${first}.${second}` : (second ?? first);
}

function externalLocation(source: Settings, table: Settings): string {
  const places = [table, source].flatMap((one) => [mapping(one.config).meta, one.config, one.meta]);
  const location = places.map((place) => text(mapping(place).external_location)).find(Boolean) ?? "";
  const path = /^\w+\(\s*'([^']+)'/.exec(location)?.[1] ?? location.replace(/^'|'$/g, "");
  return path.replaceAll("{name}", text(table.name)).replaceAll("{identifier}", text(table.identifier ?? table.name));
}

/** A dbt project's files, read without dbt. */
export class DbtProject {
  readonly settings: Settings;
  readonly nodes: Node[] = [];
  readonly seeds = new Map<string, string>();
  readonly singularTests: string[];
  /** A source is a table that a seed makes, which `dbt build` does not know to load first. */
  seedsAreSources = false;
  readonly #models = new Map<string, string>();
  readonly #files = new Map<string, string>();
  readonly #relations = new Map<string, Relation>();

  constructor(
    private readonly definition: string,
    private readonly folder: Folder,
  ) {
    this.settings = mapping(folder.document(definition));
    const [models, seeds] = [this.#filesIn("model-paths", "models"), this.#filesIn("seed-paths", "seeds")];
    for (const file of seeds.filter((name) => name.endsWith(".csv"))) this.seeds.set(stemOf(file), file);
    for (const file of models.filter((name) => name.endsWith(".sql")))
      this.#models.set(stemOf(file), folder.text(file));
    this.singularTests = this.#filesIn("test-paths", "tests").filter(
      (file) => /\.sql$/.test(file) && !/\/generic\//.test(file),
    );
    for (const [name, file] of this.seeds) this.#files.set(name, file);
    for (const file of new Set([...models, ...seeds]))
      if (/\.ya?ml$/.test(file)) this.#describe(mapping(folder.document(file)));
  }

  get size(): number {
    return this.#models.size + this.seeds.size;
  }

  /** Reads the header of each seed and file source. */
  async open(tables: Tables): Promise<void> {
    for (const [key, file] of this.#files) {
      const spelling = await tables.spelling(file);
      this.#relations.set(key, (column) => {
        const field = spelling(column);
        return field === undefined ? `${file} has no column ${column}` : { file, field, isCast: false };
      });
    }
  }

  relation(key: string): Relation {
    const known = this.#relations.get(key);
    if (known) return known;
    const sql = this.#models.get(key);
    // Set first, so that a model which selects from itself ends.
    this.#relations.set(key, () => `${key} is not a seed, a source with one local file, or a SQL model`);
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
      for (const reference of this.#models.get(name)?.match(/\{\{.*?\}\}/gs) ?? []) found.add(keyOf(reference) ?? key);
    }
    found.delete(key);
    return found;
  }

  /** A seed's `column_types`, from dbt_project.yml and then its own description. */
  columnTypes(name: string): Settings {
    const path = this.seeds.get(name) ?? "";
    const root = this.#folders("seed-paths", "seeds").find((folder) => isUnder(path, folder)) ?? ".";
    const levels = [mapping(this.settings.seeds)];
    const steps = [
      text(this.settings.name),
      ...posix
        .relative(root, path)
        .replace(/\.csv$/, "")
        .split("/"),
    ];
    for (const step of steps) levels.push(mapping(levels.at(-1)?.[step]));
    levels.push(mapping(this.nodes.find(({ key }) => key === name)?.settings.config));
    return Object.assign({}, ...levels.map((level) => mapping(level["+column_types"] ?? level.column_types)));
  }

  #folders(key: string, usual: string): string[] {
    return texts(this.settings[key] ?? usual).map((path) => beside(this.definition, path));
  }

  #filesIn(key: string, usual: string): string[] {
    const folders = this.#folders(key, usual);
    return this.folder.files.filter((file) => folders.some((folder) => isUnder(file, folder)));
  }

  #describe(top: Settings): void {
    for (const settings of [top.seeds, top.models, top.snapshots].flatMap(list).map(mapping)) {
      this.nodes.push({ key: text(settings.name), isSource: false, settings });
    }
    for (const source of list(top.sources).map(mapping)) {
      for (const settings of list(source.tables).map(mapping)) {
        const key = `${text(source.name)}.${text(settings.name)}`;
        this.nodes.push({ key, isSource: true, settings });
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
