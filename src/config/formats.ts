// The registry of file formats: all that is known of a format without loading its reader.
// A format is one line here, and a folder of its name in src/data/formats with a reader.ts.

export interface Format {
  /** The extensions that mark a file as data in this format. */
  extensions: readonly string[];
  /** The extensions of files that are mostly something else, and are read only when named. */
  whenNamed?: readonly string[];
  /** The usual character between cells, if its records are rows of delimited text. */
  delimiter?: string;
  /** A file is one value of any shape: it may hold settings, or have its records under a path. */
  freeForm?: boolean;
  /** Its files often lie beside the data, as settings or an analyst's copy. Unnamed, they are data only where no other is. */
  secondChoice?: boolean;
  /** A file holds several tables, of which `sheet` picks one. */
  sheets?: boolean;
  /** The format that a file is taken to be in if it has comments. */
  withComments?: "jsonc";
}

const registry = {
  csv: { extensions: ["csv", "psv"], whenNamed: ["txt"], delimiter: "," },
  tsv: { extensions: ["tsv", "tab"], delimiter: "\t" },
  jsonl: { extensions: ["jsonl", "ndjson"] },
  json: { extensions: ["json"], whenNamed: ["geojson"], freeForm: true, withComments: "jsonc" },
  jsonc: { extensions: ["jsonc"], freeForm: true, secondChoice: true },
  yaml: { extensions: ["yaml", "yml"], freeForm: true },
  toml: { extensions: ["toml"], freeForm: true, secondChoice: true },
  parquet: { extensions: ["parquet", "pq"] },
  xlsx: { extensions: ["xlsx", "xlsm"], sheets: true, secondChoice: true },
  markdown: { extensions: [], whenNamed: ["md", "mdx", "markdown"] },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof registry;

export const formats: typeof registry & Record<FormatName, Format> = registry;

export const formatNames = Object.keys(registry) as FormatName[];

/** The formats whose files are taken for data without being named. */
export const dataFormatNames = formatNames.filter((name) => formats[name].extensions.length > 0);

export const hasGzipName = (file: string): boolean => /\.gz$/i.test(file);

/** The name that a gzipped file would have once it was unpacked. */
export const withoutGzip = (file: string): string => file.replace(/\.gz$/i, "");

function formatWith(file: string, key: "extensions" | "whenNamed"): FormatName | undefined {
  const lowerCase = withoutGzip(file).toLowerCase();
  return formatNames.find((name) =>
    formats[name][key]?.some((extension) => lowerCase.endsWith(`.${extension}`)),
  );
}

/** The format in which to read a file that the user named. */
export function formatByName(file: string): FormatName | undefined {
  return formatWith(file, "extensions") ?? formatWith(file, "whenNamed");
}

/** Whether a file's name says that it may hold records. That of notes.txt or README.md does not. */
export function looksLikeTable(file: string): boolean {
  return formatWith(file, "extensions") !== undefined;
}

/** These files, without those of a format that is a second choice, unless they are all of such formats. */
export function firstChoices(files: readonly string[]): string[] {
  const first = files.filter((file) => {
    const name = formatWith(file, "extensions");
    return !name || !formats[name].secondChoice;
  });
  return first.length > 0 ? first : [...files];
}

/** Whether a file's name leaves open if it holds records or settings, as that of a JSON file does. */
export function mayHoldSettings(file: string): boolean {
  const name = formatWith(file, "extensions");
  return name !== undefined && formats[name].freeForm === true;
}

/** Whether records in this format are rows of text with a character between their cells. */
export function isDelimited(name: FormatName): boolean {
  return formats[name].delimiter !== undefined;
}
