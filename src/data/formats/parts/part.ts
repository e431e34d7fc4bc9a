// One part of a table, and the checks that some parts make one table.
import type { Partition, Table } from "../../table.js";
import { invalid } from "../faults.js";

export interface Part {
  table: Table;
  /** How many records the parts before it hold. */
  offset: number;
  partition: Partition;
}

/** A part as it was opened, with its path for messages. */
export interface OpenPart extends Omit<Part, "offset"> {
  shownAs: string;
}

const listed = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(", ");

function namesDiffer(noun: string, own: readonly string[], first: readonly string[]): string {
  const lacks = first.filter((name) => !own.includes(name));
  const adds = own.filter((name) => !first.includes(name));
  return [
    ...(lacks.length > 0 ? [`lacks the ${noun} ${listed(lacks)}`] : []),
    ...(adds.length > 0 ? [`has the ${noun} ${listed(adds)}`] : []),
  ].join(" and ");
}

function difference(part: OpenPart, first: OpenPart): string | undefined {
  const own = part.table;
  const model = first.table;
  const narrow = "Name only the parts of one table, with a glob in `file`.";
  const unlike = (how: string, remedy: string): string =>
    `it ${how}, unlike ${model.name}. ${remedy}`;
  if (own.format !== model.format) return unlike(`is ${own.format}`, narrow);
  if (own.form?.encoding !== model.form?.encoding)
    return unlike(`reads as ${own.form?.encoding}`, "Set `encoding`, or save the parts alike.");
  if (own.form?.delimiter !== model.form?.delimiter) {
    const how = `has ${JSON.stringify(own.form?.delimiter)} between its cells`;
    return unlike(how, "Set `delimiter`, or save the parts alike.");
  }
  const names =
    namesDiffer("partition", Object.keys(part.partition), Object.keys(first.partition)) ||
    (!own.capabilities.absentKeys && namesDiffer("column", own.fields(), model.fields()));
  return names ? unlike(names, narrow) : undefined;
}

/** Numbers the records of these parts through. It refuses parts that are not of one table. */
export function joined(opened: readonly OpenPart[]): Part[] {
  let rows = 0;
  return opened.map((part) => {
    const problem = difference(part, opened[0] as OpenPart);
    if (problem) throw invalid(part.shownAs, problem);
    const offset = rows;
    rows += part.table.rows;
    return { table: part.table, partition: part.partition, offset };
  });
}
