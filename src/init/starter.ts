// The configuration to fill in, for a folder in which no claim was found.
import { posix } from "node:path";
import type { Pair, YAMLMap } from "yaml";
import { mayHoldSettings } from "../config/formats.js";
import type { Shape } from "../validators/presets/claims.js";
import { type Folder, stemOf } from "./folder.js";
import { Names } from "./names.js";
import type { Layout } from "./render.js";
import { withEnoughDefects } from "./sampling.js";
import type { Tables } from "./tables.js";
import { blockList, blockMap, entry, inline, settingsEntry } from "./yaml-nodes.js";

const runners = new Map([
  [".py", "python3"],
  [".js", "node"],
  [".mjs", "node"],
  [".cjs", "node"],
  [".sh", "sh"],
  [".r", "Rscript"],
]);
const runnerOf = (file: string) => runners.get(posix.extname(file).toLowerCase());

function commandOf(script: string | undefined): string[] | undefined {
  const runner = script && runnerOf(script);
  // A name that starts with a dash would be taken for a flag.
  return runner ? [runner, script.replace(/^-/, "./-")] : undefined;
}

export interface Starter {
  layout: Layout;
  data: string | undefined;
  script: string | undefined;
  /** What is left for the user to write. */
  blanks: string[];
}

function scriptIn({ files }: Folder, only: string | undefined): string | undefined {
  const scripts = files.filter(runnerOf);
  if (only !== undefined && scripts.includes(only)) return only;
  const named = scripts.find((file) => /check|valid|verif|lint|audit/i.test(stemOf(file)));
  return named ?? (scripts.length === 1 ? scripts[0] : undefined);
}

/** The command that runs the folder's checking script, if it has one. */
export function scriptCommandIn(folder: Folder): string[] | undefined {
  return commandOf(scriptIn(folder, undefined));
}

/** The first few files that hold records. */
async function shapesIn(tables: Tables): Promise<Shape[]> {
  const isSettings = (file: string) => Number(mayHoldSettings(file));
  const shapes = [];
  for (const file of tables.files.toSorted((a, b) => isSettings(a) - isSettings(b)).slice(0, 20)) {
    const shape = await tables.shape(file);
    if (shape && !shape.isDocument && shape.rows > 0) shapes.push(shape);
  }
  return shapes;
}

function corporaEntry(data: string | undefined): Pair {
  const comment = `${data ? "The" : "FILL-IN: the"} file or folder of data that your check accepts today.`;
  const corpus = settingsEntry("data", { path: data ?? "FILL-IN" }, 2, { comments: [comment] });
  return entry("corpora", blockMap([corpus]), { blankLine: true });
}

function validatorsEntry(script: string | undefined): Pair {
  const words = commandOf(script) ?? ["FILL-IN"];
  const comment = `${script ? "The" : "FILL-IN: the"} command that checks the data. {corpus} is the path of the copy that it must read.`;
  const command = entry("command", inline([...words, "{corpus}"]), { comments: [comment] });
  const advice = [
    'If the path is written into your script, make the corpus `path: .`, and here use `cwd: "{corpus}"` instead.',
    'It should exit 1 to reject, and print a line such as {"code": "DUPLICATE_ID"} for each complaint. If it prints',
    'something else, say how to read it: output: { format: regex, pattern: "^(?<code>[A-Z_]+):" }',
  ];
  const validators = blockMap([entry("check", blockMap([command], advice))]);
  return entry("validators", validators, { blankLine: true });
}

function gatesEntry(file: string | undefined, field: string | undefined): Pair {
  const names = new Names();
  function gate(claim: string, use: string): YAMLMap {
    const corruptor = [entry("use", inline(use))];
    if (file !== undefined) corruptor.push(entry("file", inline(file)));
    corruptor.push(entry("field", inline(field ?? "FILL-IN")));
    return blockMap([
      entry("id", inline(names.take(field ?? "id", claim))),
      entry("corruptor", blockMap(corruptor, ["expect: FILL-IN"])),
    ]);
  }
  const gates = [gate("required", "missing-value"), gate("unique", "duplicate-key")];
  const comments = [
    "One gate for each claim of your check. These two are examples: `gatespike corruptors` lists the other defects.",
    "FILL-IN: each `expect` is the code of the blocker that should come. `gatespike probe GATE` shows what does.",
  ];
  return entry("gates", blockList(gates), { blankLine: true, comments });
}

/** Only for a table so small that the default densities would draw too few defects to pass. */
function densitiesEntries(rows: number | undefined): Pair[] {
  const densities = rows === undefined ? [0.25] : withEnoughDefects([0.25], rows);
  if (densities.length === 1) return [];
  const comments = ["The table is small, so the usual densities would draw too few defects."];
  return [entry("densities", inline(densities.slice(1)), { blankLine: true, comments })];
}

/** Its gates have no `expect`, so `run` refuses it until a person has said what should come. */
export async function starterFor(
  folder: Folder,
  tables: Tables,
  only: string | undefined,
): Promise<Starter> {
  const shapes = await shapesIn(tables);
  const script = scriptIn(folder, only);
  const [shape] = shapes;
  const data = shapes.length > 1 ? folder.around(shapes.map(({ file }) => file)) : shape?.file;
  const file = shape && data && shapes.length > 1 ? posix.relative(data, shape.file) : undefined;
  const layout = {
    opening: [
      "A starter from `gatespike init`. `gatespike run` refuses it until each FILL-IN is done.",
    ],
    entries: [
      ...densitiesEntries(shape?.rows),
      corporaEntry(data),
      validatorsEntry(script),
      gatesEntry(file, shape?.fields[0]),
    ],
  };
  const blanks = [
    ...(data ? [] : ["the path of your data"]),
    ...(script ? [] : ["the command that checks it"]),
    "a gate for each claim of the check, with the blocker to `expect`",
  ];
  return { layout, data, script, blanks };
}
