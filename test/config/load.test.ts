import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/load.js";
import { folder } from "../support/project.js";

const load = (line) =>
  loadConfig(join(folder({ "gatespike.yaml": `version: 1\n${line}\n` }), "gatespike.yaml"));

test.each([
  ["floor: .nan", "floor: must be a number, not NaN."],
  ["instances: 1e400", "instances: must be a number, not Infinity."],
  ["floor: null", "floor: must be a number, not null."],
  ["---\nfloor: 1", "gatespike.yaml:2:1: a second YAML document starts here."],
  ["densities: &all [*all]", "gatespike.yaml: an alias stands inside its own anchor"],
])("%s is refused in its own words", async (line, words) => {
  await expect(load(line)).rejects.toMatchObject({
    code: "invalid-configuration",
    message: expect.stringContaining(words),
  });
});
