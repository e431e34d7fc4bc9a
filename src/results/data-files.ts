// Tells by their names which files of a corpus hold data, so that code and notes are not called unmeasured.
import { posix } from "node:path";
import { formatByName, withoutGzip } from "../config/formats.js";

/** Data that no format reads as records. */
const otherData =
  /\.(db|sqlite3?|duckdb|xml|avro|arrow|feather|orc|xls|ods|npy|npz|h5|hdf5|nc|shp|gpkg|dta|sav|rds|ttl)$/i;
const hiddenOrDocs = /(^|\/)(\.|node_modules\/|docs?\/.*\.(mdx?|txt)$)/;
const notes =
  /^(readme|licen[cs]e|copying|notice|changelog|contributing|code_of_conduct|security|authors|requirements)([-_.].*)?\.(md|mdx|markdown|txt)$/i;
const settings =
  /^(gatespike.*|package(-lock)?|pnpm-.*|tsconfig.*|biome|datapackage|(.*\.)?schema|pyproject|cargo|dbt_project|profiles|packages|mkdocs|(docker-)?compose)\.(jsonc?|ya?ml|toml)$/i;

/** `targets` are the files that gates are aimed at. Another of their kind is data, whatever that kind is. */
export function dataTest(targets: Iterable<string>): (file: string) => boolean {
  const kinds = new Set([...targets].map((file) => posix.extname(withoutGzip(file))));
  kinds.delete("");
  return (file) => {
    const name = posix.basename(withoutGzip(file));
    if (hiddenOrDocs.test(file) || notes.test(name) || settings.test(name)) return false;
    return (
      formatByName(name) !== undefined || otherData.test(name) || kinds.has(posix.extname(name))
    );
  };
}
