// The values of a TOML file, each with the statements that write it.
import type { Range } from "../text-file.js";
import type { Node } from "../tree/syntax.js";

/** `key = value`, or a header with the pairs below it. */
export interface Statement extends Range {
  isSection: boolean;
  /** Where the dotted key starts. */
  keyStart: number;
  /** Its place among the file's sections, or among the pairs of its `scope`. */
  index: number;
  /** The inline table, section or file that it stands in. */
  scope: TomlNode;
}

/** One step of a statement's dotted key. */
export interface Mention extends Range {
  statement: Statement;
  /** Which step it is, from 0. */
  step: number;
}

export interface TomlNode extends Node {
  /** It is one run of text after `=`. Other tables and lists are spread over statements. */
  isInline: boolean;
  /** As `Scalar.text`. */
  text: string;
  /** Absent for a scalar. The keys of a list count from "0". */
  children?: Map<string, TomlNode>;
  parent?: TomlNode;
  key: string;
  /** Every key that names it, in the file's order. */
  mentions: Mention[];
  /** The header that opens this table, if it has its own. */
  section?: Statement;
  /** The pairs between its braces, below its header, or at the top of the file. */
  pairs?: Statement[];
}

export const childrenOf = (node: TomlNode): TomlNode[] => [...(node.children?.values() ?? [])];

export const inSection = ({ statement }: Mention): boolean => statement.isSection;
