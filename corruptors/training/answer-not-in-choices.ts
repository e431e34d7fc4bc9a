// Measures a check that an answer is one of its question's choices.

import * as z from "zod";
import { type Column, defineCorruptor, SettingError } from "../../src/plugin.js";
import { isScalar, rewriting } from "../shared/cells.js";
import { jsonl } from "../shared/examples.js";
import { advanced, typedLike } from "../shared/fresh-value.js";
import { keyOf } from "../shared/key.js";
import { inCaseOf } from "../shared/letters.js";
import { name, names } from "../shared/options.js";
import { rowsWhere } from "../shared/rows.js";
import { nameOf } from "../shared/shown.js";
import { folded, plainText } from "../shared/value-set.js";

interface Choices {
  values: string[];
  /** The keys of a mapping, or the names of the columns. */
  labels: string[];
}

function choicesOf(columns: Column[], row: number): Choices {
  const [only] = columns;
  if (!only || columns.length > 1) {
    const filled = columns.filter((column) => column.hasValue(row));
    return {
      values: filled.map((column) => plainText(column, row)),
      labels: filled.map(({ field }) => field),
    };
  }
  try {
    // A CSV cell may hold the list as JSON too.
    const held: unknown = JSON.parse(only.text(row));
    if (typeof held !== "object" || held === null) return { values: [], labels: [] };
    return {
      values: Object.values(held).map(String),
      labels: Array.isArray(held) ? [] : Object.keys(held),
    };
  } catch {
    return { values: [], labels: [] };
  }
}

/** How an answer names its choice: the answers that would be valid, and the nearest ones that would not. */
type Style = (choices: Choices, answer: string) => { valid: string[]; outside: string[] };

const counting = (spell: (position: number, answer: string) => string): Style => {
  return ({ values }, answer) => ({
    valid: values.map((_, position) => spell(position, answer)),
    outside: [0, 1, 2, 3, 100].map((further) => spell(values.length + further, answer)),
  });
};

function beside(valid: string[], answer: string): ReturnType<Style> {
  const steps = Array.from({ length: valid.length + 1 }, (_, step) =>
    advanced(answer, BigInt(step + 1)),
  );
  return {
    valid,
    outside: /\d|^.$/.test(answer) ? steps : [inCaseOf(answer, "something else"), ...steps],
  };
}

// Of two that fit as well, the earlier is taken. Past the end when counted from 1 is past it from 0 too.
const styles: Style[] = [
  ({ values }, answer) => beside(values, answer),
  ({ labels }, answer) => beside(labels, answer),
  counting((position) => String(position + 1)),
  counting((position) => String(position)),
  counting((position, answer) => advanced(inCaseOf(answer, "A"), BigInt(position))),
];

export default defineCorruptor({
  name: "answer-not-in-choices",
  summary:
    "Writes an answer that is none of the record's choices, as a text, a position or a letter, like the others.",
  options: z.strictObject({
    field: name.default("answer").describe("The answer."),
    choices: names
      .default(["choices"])
      .describe("The field with the list of choices, or a list of fields with one each."),
  }),
  example: jsonl([{ question: "2 + 2?", choices: ["3", "4", "5"], answer: "B" }]),
  prepare({ table }, { field, choices }) {
    const column = table.column(field);
    const { columns } = keyOf(table, choices, "choices");
    const holds = (list: string[], answer: string) =>
      list.some((one) => folded(one) === folded(answer));
    const fits = (style: Style, row: number) =>
      isScalar(column, row) &&
      holds(style(choicesOf(columns, row), plainText(column, row)).valid, plainText(column, row));
    const counts = styles.map(
      (style) => rowsWhere(Math.min(table.rows, 1000), (row) => fits(style, row)).length,
    );
    const style = styles[counts.indexOf(Math.max(...counts))] as Style;
    if (table.rows > 0 && Math.max(...counts) === 0) {
      throw new SettingError(
        ["choices"],
        `no "${field}" in ${nameOf(table)} names one of "${choices.join(", ")}". Check both.`,
      );
    }
    return rewriting(table, column, {
      value(row) {
        if (!isScalar(column, row)) return undefined;
        const offered = choicesOf(columns, row);
        const answer = plainText(column, row);
        const { valid, outside } = style(offered, answer);
        const text = outside.find(
          (one) => !holds([...valid, ...offered.values, ...offered.labels], one),
        );
        return text !== undefined && holds(valid, answer)
          ? typedLike(table, column, row, text)
          : undefined;
      },
    });
  },
});
