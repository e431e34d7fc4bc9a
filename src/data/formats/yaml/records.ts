// Finds the records in YAML text.
import { GatespikeError } from "../../../base/errors.js";
import type { Range, TextFile } from "../text-file.js";
import { findRecords } from "../tree/find-records.js";
import type { Held, Records } from "../tree/syntax.js";
import { documentsIn, soleBody } from "./layout.js";
import { YamlList } from "./list.js";
import { finderOf, Outline, outlineOf } from "./outline.js";
import { fitsParser, parseYaml } from "./parse.js";
import { YamlStream } from "./stream.js";
import { YamlSyntax } from "./syntax.js";

const allOf = (file: TextFile): Range => ({ start: file.start, end: file.units.length });

/** The records as the library reads them, all at once. */
export function wholeRecords(file: TextFile): Records | undefined {
  const syntax = new YamlSyntax(file, parseYaml(file, allOf(file)));
  const container = findRecords(syntax, syntax.root);
  return container && new YamlList(syntax, syntax.listing(container));
}

/** Undefined where the file is itself one record. A value of more than `large` units is read entry by entry. */
export function yamlRecords(file: TextFile, large = 1 << 16): Records | undefined {
  const documents = documentsIn(file);
  if (documents.length > 1) return new YamlStream(file, documents);
  let outline: Outline;
  try {
    outline = new Outline(file, soleBody(file), large);
  } catch (error) {
    // What cannot be read in parts may still be good YAML.
    if (error instanceof GatespikeError && fitsParser(file, allOf(file))) return wholeRecords(file);
    throw error;
  }
  const syntax = new YamlSyntax(file, { root: outline.node, anchors: [] });
  const container = findRecords(finderOf(syntax), outline.node);
  return container && new YamlList(syntax, outlineOf(container) ?? syntax.listing(container));
}

/** The YAML in `range`, as one record. */
export function yamlDocument(file: TextFile, range = allOf(file)): Held {
  const syntax = new YamlSyntax(file, parseYaml(file, range));
  return { syntax, node: syntax.root };
}
