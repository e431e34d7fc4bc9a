// Writes the catalogue as a page of the docs.
import { byGroup, type Entry } from "./entries.js";
import { defaultOf, diffOf, notesOf, usageOf } from "./words.js";

const introduction = `# Corruptors and decoys

<!-- Written by \`node scripts/catalogue.mjs\` from the definitions in corruptors/. Edit those, not this page. -->

A corruptor makes one kind of defect, as plainly as it can, so that only the check in question should fire. A place where it
can do so is a site. A decoy is a harmless edit that the validator must accept.

 \`gatespike corruptors [NAME] [--json]\` prints this catalogue, and each example below is the
corruptor's real output. For a defect that is not here, [write your own](own-corruptors.md).

Beside its own options, each takes:

| key | meaning |
| --- | --- |
| \`file\` | The file to edit, or a glob of documents. Left out when the corpus is one file. |
| \`records\` | The dotted path of the records in a JSON or YAML file. |
| \`where\` | Only records with these values are sites: \`{ status: shipped }\`, or a list of values. Not for a corruptor with one site. |
| \`expect\` | [The complaint](configuration.md#expect) that the validator should give. Not for a decoy. |

- A record is a site only where the edit is a real defect. So \`out-of-range\` skips a value that is already out of
  range, and \`typo\` never writes another value of the column.
- When a defect needs a second record, as a repeated key does, that record also matches \`where\`.
- A value that must be new is new in any spelling: 7, 7.0 and 007 are one value, and so are a day and a time within it.
- A defect is still there after the file is read by pandas, polars, DuckDB and \`JSON.parse\`. A number has no more decimals than they keep, and a new
  word in a CSV file is never one that pandas reads as missing, such as NA, unless that is the defect.
- A defect that the format cannot hold, such as a word in a Parquet integer column, is an error before any validator runs.
- A new value keeps the form of the old one: its quotes, its decimal comma, its date spelling. Where no date in a column
  shows whether 03/04/2020 is in March or April, set \`dateOrder\` on the corpus.
- Where a field holds lists, a corruptor of values edits the first item. \`missing-value\`, \`absent-key\` and \`set-value\`
  take the whole list. A path such as \`tags.2\` names another item.`;

const cells = (...texts: string[]) =>
  `| ${texts.map((text) => text.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => "---"), ...rows].map((row) => cells(...row)).join("\n");
const fenced = (language: string, lines: string[]) =>
  [`\`\`\`${language}`, ...lines, "```"].join("\n");

function section(entry: Entry): string[] {
  const { name, summary, options, example } = entry;
  const rows = options.map((option) => [
    `\`${option.name}\``,
    `${option.type}; ${defaultOf(option)}`,
    option.description ?? "",
  ]);
  return [
    `### ${name}`,
    [summary, ...notesOf(entry)].join(" "),
    ...(rows.length > 0 ? [table(["option", "takes", "meaning"], rows)] : []),
    ...(example
      ? [fenced("yaml", [usageOf(entry, example)]), fenced("diff", diffOf(example))]
      : []),
  ];
}

/** The text of docs/corruptors.md. */
export function cataloguePage(entries: readonly Entry[]): string {
  const groups = byGroup(entries);
  const links = (members: Entry[]) => members.map(({ name }) => `[${name}](#${name})`).join(", ");
  const contents = table(
    ["for", "use"],
    groups.map(([group, members]) => [group, links(members)]),
  );
  const sections = groups.flatMap(([group, members]) => [
    `## ${group}`,
    ...members.flatMap(section),
  ]);
  return `${[introduction, contents, ...sections].join("\n\n")}\n`;
}
