import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import * as library from "../src/index.js";
import { read, repository } from "./support/project.js";

// A layer may import only those before it. Biome checks that no files import each other in a circle.
const layers = [
  ...["base", "config", "data", "validators", "plugin", "corruptors", "gates", "builtins"],
  ...["plan", "results", "survey", "execute", "report", "store", "catalogue", "scoring", "init"],
  ...["workflows", "cli", "index"],
];
const layerOf = (path) => path.replace(/^src\//, "").split(/[/.]/)[0];

const imports = ["src", "corruptors", "gates"]
  .flatMap((top) =>
    readdirSync(join(repository, top), { recursive: true }).map((name) => join(top, name)),
  )
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    [...read(repository, file).matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, path]) => {
      const target = join(dirname(file), path);
      return { from: layerOf(file), to: layerOf(target), line: `${file} imports ${target}` };
    }),
  );
const breaking = (isWrong) => imports.filter(isWrong).map(({ line }) => line);

test("imports run one way", () => {
  expect(new Set(imports.flatMap(({ from, to }) => [from, to]))).toEqual(new Set(layers));
  expect(breaking(({ from, to }) => layers.indexOf(to) > layers.indexOf(from))).toEqual([]);
});

test("corruptors and gates reach src through plugin.ts alone, and only builtins reaches them", () => {
  const isPlugIn = (layer) => layer === "corruptors" || layer === "gates";
  expect(breaking(({ from, to }) => isPlugIn(from) && to !== from && to !== "plugin")).toEqual([]);
  expect(breaking(({ from, to }) => isPlugIn(to) && to !== from && from !== "builtins")).toEqual(
    [],
  );
});

test("the library exports these names, each of them for good", () => {
  expect(Object.keys(library).sort()).toEqual([
    ...[
      "GatespikeError",
      "MeasurementWithheldError",
      "SettingError",
      "defineConfig",
      "defineCorruptor",
      "definePreset",
    ],
    ...["itemsOf", "loadConfig", "measure", "readReport"],
  ]);
});
