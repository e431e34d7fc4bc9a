// Turns qsv's sentences into blockers, with JSON Schema's keywords as their codes.
import type { Blocker } from "../../src/plugin.js";

// qsv reports only a sentence. Each begins with the cell's value, which could read like anything, so the end decides.
const quoted = String.raw`"(?:[^"\\]|\\.)*"`;
const value = String.raw`^(?:${quoted}|\{.*\}|[^\s"{]+)`;
const sentences = Object.entries({
  type: `^Can't cast to |${value} is not of types? `,
  enum: `${value} is not one of `,
  pattern: `${value} does not match `,
  exclusiveMinimum: `${value} is less than or equal to the minimum`,
  exclusiveMaximum: `${value} is greater than or equal to the maximum`,
  minimum: `${value} is less than the minimum`,
  maximum: `${value} is greater than the maximum`,
  multipleOf: `${value} is not a multiple of `,
  minLength: `${value} is shorter than `,
  maxLength: `${value} is longer than `,
  dynamicEnum: `${value} is not a valid dynamicEnum value`,
  format: `${value} is not an? "`,
  required: `${value} is a required property`,
  const: `${value} was expected`,
  not: `${value} is not allowed for `,
  minProperties: `${value} has less than \\d+ propert`,
  maxProperties: `${value} has more than \\d+ propert`,
  anyOf: "listed in the 'anyOf' keyword$",
  oneOf: "listed in the 'oneOf' keyword$",
  additionalProperties: "^Additional properties are not allowed",
  uniqueCombinedWith: "^Combination of values for columns ",
  "false-schema": "^False schema does not allow ",
}).map(([keyword, pattern]) => [keyword, new RegExp(pattern)] as const);

const fieldInSentence =
  /^Can't cast to \w+\. key: (.*?), value: |^"(.*)" is a required property$|\('([^']*)' was unexpected\)$|^Combination of values for columns (.*) is not unique$/;

/** The blockers of a validation-errors.tsv. Its row numbers count records from 1, as ours do. */
export function blockersIn(report: string, file: string): Blocker[] {
  // A value is written as it is, with its line breaks.
  return report
    .split(/\n(?=\d+\t[^\t\n]*\t)/)
    .slice(1)
    .map((line) => {
      const [row, named, ...rest] = line.replace(/\r?\n$/, "").split("\t");
      const message = rest.join("\t");
      const field =
        named && named !== "<RECORD>"
          ? named
          : fieldInSentence.exec(message)?.slice(1).find(Boolean);
      const code = sentences.find(([, sentence]) => sentence.test(message))?.[0] ?? "invalid";
      return { code, message, file, row: Number(row), field };
    });
}

/** The blocker for a file that qsv could not read as CSV, if that is its complaint. */
export function unparseable(complaint: string, file: string): Blocker | undefined {
  const [, record, message] =
    /CSV (?:parse )?error: record (\d+) \([^)]*\): (.*)/.exec(complaint) ?? [];
  return record === undefined
    ? undefined
    : { code: "unparseable", message, file, row: Number(record) || undefined };
}
