// What SodaCL and contracts share: lists of checks, on tables that each stand for a data file.
import type { ClaimDetails, Claims, ProjectTables, Rules, Settings } from "../preset_kit/claims.js";
import { alternativesOf } from "../preset_kit/filter.js";
import { isMapping, list, mapping, text } from "../preset_kit/loose.js";
import { stemOf } from "../preset_kit/paths.js";

type About = Pick<ClaimDetails, "written" | "detail" | "tolerance" | "warns" | "ignored"> & {
  code: string;
  /** As the check spells them. */
  fields?: string[];
  filters?: string[];
  idPrefix?: string;
};

export const unquoted = (name: string): string => name.trim().replace(/^["'`]|["'`]$/g, "");

/** Each check of a list: its line or its type, and its settings. */
export function checksIn(checks: unknown): [string, Settings][] {
  return list(checks).flatMap((check): [string, Settings][] =>
    isMapping(check)
      ? Object.entries(check).map(([name, given]) => [name, mapping(given)])
      : [[text(check), {}]],
  );
}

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
    const expect = { code, ...(fields.length > 0 && { field: fields.join(",") }) };
    const context = {
      ...rest,
      file: this.file,
      written: `${written} in ${this.name}`,
      detail: [rest.detail, filter].filter(Boolean).join(", "),
      expect,
    };
    this.claims.addFiltered(rules, context, alternativesOf(filters, this.spelling));
  }
}

/** The tables that a Soda file names. */
export class Datasets {
  readonly files = new Map<string, string>();
  readonly notes: string[] = [];

  constructor(
    private readonly tables: ProjectTables,
    readonly claims: Claims,
  ) {}

  fileCalled(name: string): string | undefined {
    const isNamed = (file: string) =>
      stemOf(file).toLowerCase() === name.toLowerCase() && !/\.ya?ml$/i.test(file);
    return this.files.get(name) ?? this.tables.files.find(isNamed);
  }

  /** The file of that name, or else the one that has these columns. */
  async open(name: string, columns: string[]): Promise<Dataset> {
    let file = this.fileCalled(name);
    if (file === undefined) {
      ({ file } = await this.tables.fitting({ names: [name], required: columns }));
      this.notes.push(`No file is called ${name}, and ${file} fits its columns.`);
    }
    this.files.set(name, file);
    return new Dataset(name, file, await this.tables.spelling(file), this.claims);
  }
}
