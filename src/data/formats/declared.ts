// The reading settings that a Frictionless descriptor in the corpus declares for a file.
import { posix } from "node:path";
import { parse } from "yaml";
import { isMapping, type Mapping } from "../../base/mapping.js";
import { type Reading, readingSchema } from "../../config/corpus-schema.js";
import { formatByName, formats } from "../../config/formats.js";
import type { Source } from "./source.js";

const descriptorName = /((^|[/.])data|\.)(package|resource)\.(json|ya?ml)$/;

const encodings: Record<string, Reading["encoding"]> = {
  utf8: "utf-8",
  utf16le: "utf-16le",
  utf16be: "utf-16be",
  cp1252: "windows-1252",
  windows1252: "windows-1252",
  latin1: "windows-1252",
  iso88591: "windows-1252",
};

const mapping = (value: unknown): Mapping => (isMapping(value) ? value : {});
const list = (value: unknown): unknown[] => [value ?? []].flat();

function documentOf(source: Source, file: string): Mapping {
  if (!source.files.includes(file)) return {};
  try {
    return mapping(parse(source.bytes(file).toString(), { logLevel: "error", uniqueKeys: false }));
  } catch {
    // It declares nothing, and the control shows what its own tool makes of it.
    return {};
  }
}

/** `part` gives a dialect or schema, which may be written in a file of its own. */
function readingOf(resource: Mapping, part: (key: string) => Mapping): Mapping {
  const written = part("dialect");
  const dialect = { ...written, ...mapping(written.csv), ...mapping(written.excel) };
  const [header, ...moreHeaders] = dialect.header === false ? [0] : list(dialect.headerRows);
  const commentRows = [...moreHeaders, ...list(dialect.commentRows)];
  const isNamedBySchema = header === 0 || moreHeaders.length > 0;
  return {
    encoding: encodings[String(resource.encoding).toLowerCase().replace(/[-_]/g, "")],
    delimiter: dialect.delimiter,
    quote: dialect.quoteChar === "" ? "none" : dialect.quoteChar,
    escape: dialect.escapeChar,
    comment: dialect.commentChar,
    commentRows: commentRows.length > 0 ? commentRows : undefined,
    skipInitialSpace: dialect.skipInitialSpace || undefined,
    // Row 1 is the default, and titles or comments may still come first.
    headerRow: header === 1 && !isNamedBySchema ? undefined : header,
    columns: isNamedBySchema
      ? list(part("schema").fields).map((one) => mapping(one).name)
      : undefined,
    sheet: dialect.sheet ?? dialect.sheetName ?? dialect.sheetNumber ?? 1,
  };
}

function declarationsIn(source: Source): Map<string, Reading> {
  const readings = new Map<string, Reading>();
  const descriptors = source.files.filter((file) => descriptorName.test(file));
  for (const descriptor of descriptors) {
    const beside = (path: unknown): string => posix.join(posix.dirname(descriptor), String(path));
    const top = documentOf(source, descriptor);
    for (const resource of list(top.resources ?? top).map(mapping)) {
      const part = (key: string): Mapping =>
        typeof resource[key] === "string"
          ? documentOf(source, beside(resource[key]))
          : mapping(resource[key]);
      const usable = Object.entries(readingOf(resource, part)).filter(
        ([key, value]) => value !== undefined && readingSchema.safeParse({ [key]: value }).success,
      );
      for (const file of list(resource.path).map(beside)) {
        const reading: Reading = Object.fromEntries(usable);
        // Where resources are the sheets of one workbook, a gate must say which it means.
        const earlier = readings.get(file) ?? reading;
        readings.set(file, earlier.sheet === reading.sheet ? earlier : {});
      }
    }
  }
  return readings;
}

const declarations = new WeakMap<Source, Map<string, Reading>>();

/** The settings that were given, over those that are declared. */
export function withDeclared(source: Source, file: string, given: Reading): Reading {
  const format = given.format ?? formatByName(file);
  if (!format || !(formats[format].delimiter || formats[format].sheets)) return given;
  const readings = declarations.get(source) ?? declarationsIn(source);
  declarations.set(source, readings);
  const { columns, ...declared } = readings.get(file) ?? {};
  // With a `headerRow` of the user's own, the fields keep the names that it gives them.
  return { ...declared, ...(columns && given.headerRow === undefined && { columns }), ...given };
}
