import { posix } from "node:path";
import { type Folder, folderAround, stemOf } from "./folder.js";
import { Names } from "./names.js";
import type { Shape, Tables } from "./tables.js";
import { entry, flow } from "./yaml-text.js";

const runners: Record<string, string> = { py: "python3", js: "node", mjs: "node", cjs: "node", sh: "sh", r: "Rscript" };
const runnerOf = (file: string) => new Map(Object.entries(runners)).get(posix.extname(file).slice(1).toLowerCase());

export interface Starter {
  lines: string[];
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

/** The first few files that hold records. */
async function shapesIn(tables: Tables): Promise<Shape[]> {
  const isSettings = (file: string) => Number(/\.(json|ya?ml)$/i.test(file));
  const shapes = [];
  for (const file of tables.files.toSorted((a, b) => isSettings(a) - isSettings(b)).slice(0, 20)) {
    const shape = await tables.shape(file);
    if (shape && !shape.isDocument && shape.rows > 0) shapes.push(shape);
  }
  return shapes;
}

/** A configuration to fill in. Its gates have no `expect`, so `run` refuses it until a person has said what should come. */
export async function starterFor(folder: Folder, tables: Tables, only: string | undefined): Promise<Starter> {
  const [shapes, script] = [await shapesIn(tables), scriptIn(folder, only)];
  const [shape] = shapes;
  const data = shapes.length > 1 ? folderAround(shapes.map(({ file }) => file)) : shape?.file;
  const file = shape && data && shapes.length > 1 ? posix.relative(data, shape.file) : undefined;
  const field = shape?.fields[0] ?? "FILL-IN";
  const names = new Names();
  const gate = (claim: string, use: string): string[] => [
    `  - id: ${flow(names.take(shape ? field : "id", claim))}`,
    "    corruptor:",
    `      use: ${use}`,
    ...(file === undefined ? [] : [`      file: ${flow(file)}`]),
    `      field: ${flow(field)}`,
    "      # expect: FILL-IN",
  ];
  const command = script ? [runnerOf(script), script.replace(/^-/, "./-"), "{corpus}"] : ["FILL-IN", "{corpus}"];
  const lines = [
    "# A starter from `gatespike init`. `gatespike run` refuses it until each FILL-IN is done.",
    "version: 1",
    "",
    "corpora:",
    `  # ${data ? "The" : "FILL-IN: the"} file or folder of data that your check accepts today.`,
    ...entry("  ", "data", { path: data ?? "FILL-IN" }),
    "",
    "validators:",
    "  check:",
    `    # ${script ? "The" : "FILL-IN: the"} command that checks the data. {corpus} is the path of the copy that it must read.`,
    `    command: ${flow(command)}`,
    '    # If the path is written into your script, make the corpus `path: .`, and here use `cwd: "{corpus}"` instead.',
    '    # It should exit 1 to reject, and print a line such as {"code": "DUPLICATE_ID"} for each complaint. If it prints',
    '    # something else, say how to read it: output: { format: regex, pattern: "^(?<code>[A-Z_]+):" }',
    "",
    "# One gate for each claim of your check. These two are examples: `gatespike corruptors` lists the other defects.",
    "# FILL-IN: each `expect` is the code of the blocker that should come. `gatespike probe GATE` shows what does.",
    "gates:",
    ...gate("required", "missing-value"),
    ...gate("unique", "duplicate-key"),
  ];
  const blanks = [
    ...(data ? [] : ["the path of your data"]),
    ...(script ? [] : ["the command that checks it"]),
    "a gate for each claim of the check, with the blocker to `expect`",
  ];
  return { lines, data, script, blanks };
}
