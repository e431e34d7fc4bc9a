import { type Claims, type Context, type Rules, reasons } from "../../claim.js";
import { stemOf } from "../../folder.js";
import type { Tables } from "../../tables.js";
import { whereOf } from "../filter.js";

type About = Pick<Context, "written" | "tolerance" | "warns" | "ignored"> & {
  code: string;
  /** As the check spells them. */
  fields?: string[];
  filters?: string[];
  subject?: string;
};

export const unquoted = (name: string): string => name.trim().replace(/^["'`]|["'`]$/g, "");

/** One table of a Soda file, with the data file that stands for it. */
export class Dataset {
  constructor(
    readonly name: string,
    readonly file: string,
    private readonly spelling: (column: string) => string | undefined,
    private readonly claims: Claims,
  ) {}

  /** A column as the file spells it. */
  field = (column: string): string => this.spelling(column) ?? column;

  add(rules: Rules, { code, fields = [], filters = [], written, ...rest }: About): void {
    const filter = filters.filter(Boolean).join(" and ");
    const where = filter ? whereOf(filter, this.spelling) : undefined;
    const expect = { code, ...(fields.length > 0 && { field: fields.join(",") }) };
    const context = { ...rest, file: this.file, written: `${written} in ${this.name}`, expect, where };
    this.claims.add(filter && !where ? reasons.filter : rules, context);
  }
}

/** The tables that a Soda file names. */
export class Datasets {
  readonly files = new Map<string, string>();
  readonly notes: string[] = [];

  constructor(
    private readonly tables: Tables,
    readonly claims: Claims,
  ) {}

  /** The file of that name, or else the one that has these columns. */
  async open(name: string, columns: string[]): Promise<Dataset> {
    const isNamed = (file: string) => stemOf(file).toLowerCase() === name.toLowerCase() && !/\.ya?ml$/i.test(file);
    let file = this.files.get(name) ?? this.tables.files.find(isNamed);
    if (file === undefined) {
      ({ file } = await this.tables.fitting({ names: [name], required: columns }));
      this.notes.push(`No file is called ${name}, and ${file} fits its columns.`);
    }
    this.files.set(name, file);
    return new Dataset(name, file, await this.tables.spelling(file), this.claims);
  }
}
