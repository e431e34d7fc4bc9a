// What 0.1.0 offered. More may come, but nothing here may go.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { gatespike, loadLibrary, program, read, repository, typesFile } from "./program.js";

const values = [
  "GatespikeError",
  "MeasurementWithheldError",
  "SettingError",
  "defineConfig",
  "defineCorruptor",
  "loadConfig",
  "measure",
  "readReport",
];
const types = [
  "ArmMeasurement",
  "Blocker",
  "Change",
  "Column",
  "Config",
  "ConfigInput",
  "Corruptor",
  "Draw",
  "GateMeasurement",
  "Injection",
  "Injector",
  "Json",
  "MeasureOptions",
  "Measurement",
  "NewValue",
  "Progress",
  "Table",
  "Target",
];

const commands = {
  init: { args: ["[path]"], flags: ["--near-misses", "--force"] },
  run: {
    args: [],
    flags: [
      "-c, --config <file>",
      "--out <dir>",
      "--seed <text>",
      "--jobs <n>",
      "--gate <id>",
      "--json",
      "--baseline <dir>",
      "--sign <key>",
      "--resume",
      "--shard <k/n>",
      "--cache <dir>",
      "--queue <url>",
      "--queue-wait <seconds>",
    ],
  },
  plan: { args: [], flags: ["-c, --config <file>", "--seed <text>", "--gate <id>", "--json"] },
  corruptors: { args: ["[name]"], flags: ["--json"] },
  probe: { args: ["<gate>"], flags: ["-c, --config <file>", "--seed <text>"] },
  show: { args: ["<defect>"], flags: ["-c, --config <file>", "--out <dir>"] },
  replay: { args: ["<defect>"], flags: ["-c, --config <file>", "--out <dir>", "--keep <dir>"] },
  report: { args: ["[dir]"], flags: ["--json", "--out <dir>"] },
  merge: { args: ["<dirs...>"], flags: ["--out <dir>", "--json", "--baseline <dir>", "--sign <key>"] },
  worker: { args: [], flags: ["-c, --config <file>", "--jobs <n>", "--queue <url>"] },
  diff: { args: ["<old>", "<new>"], flags: ["--json"] },
  verify: { args: ["[dir]"], flags: ["--key <public>"] },
  check: { args: ["[dir]"], flags: ["-c, --config <file>", "--key <public>", "--max-age <age>"] },
  export: { args: [], flags: ["-c, --config <file>", "--seed <text>", "--gate <id>", "--density <d>", "--out <dir>"] },
  pin: { args: ["<fixture>"], flags: [] },
  score: {
    args: ["<fixture>"],
    flags: ["-c, --config <file>", "--json", "--run <files...>", "--validator <id>", "--rail <module>", "--out <dir>"],
  },
};

/** The word in brackets is only wording. Whether a value is required, optional or a list is what callers rely on. */
const shapeOf = (usage: string) => usage.replace(/([<[])[^>\].]+/g, "$1");
const flagsIn = (help: string) => [...help.matchAll(/^ {2}(-\S.*?)(?: {2}|$)/gm)].map(([, flag]) => shapeOf(flag));

test("the library still exports each released value", async () => {
  const library = await loadLibrary();
  expect(values.filter((name) => typeof library[name] !== "function")).toEqual([]);
});

test("its declarations still export each released name", () => {
  const declarations = read(typesFile);
  const listed = [...declarations.matchAll(/export (?:type )?\{([^}]*)\}/g)]
    .flatMap(([, list]) => list.split(","))
    .map((entry) => entry.trim().split(/\s+/).at(-1));
  const declared = [...declarations.matchAll(/export (?:declare )?(?:type|interface|class|function|const) (\w+)/g)];
  const names = [...listed, ...declared.map(([, name]) => name)];
  expect([...values, ...types].filter((name) => !names.includes(name))).toEqual([]);
});

test("the program still takes --version and --help", () => {
  expect(flagsIn(execFileSync(process.execPath, [program, "--help"], { encoding: "utf8" }))).toEqual(
    expect.arrayContaining(["-V, --version", "-h, --help"]),
  );
});

test.each(Object.entries(commands))(
  "%s still takes its released arguments and flags",
  async (command, { args, flags }) => {
    const help = await gatespike(repository, [command, "--help"]);
    const [name, ...words] = help.split("\n")[0].split(" ").slice(2);
    expect(name.split("|")).toContain(command);
    const offered = words.filter((word) => word !== "[options]").map(shapeOf);
    expect(offered.slice(0, args.length)).toEqual(args.map(shapeOf));
    const newlyRequired = offered.slice(args.length).filter((word) => word.startsWith("<"));
    expect(newlyRequired).toEqual([]);
    expect(flagsIn(help)).toEqual(expect.arrayContaining(flags.map(shapeOf)));
  },
);
