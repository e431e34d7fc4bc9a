// With `init` and `run` alone, a preset that is not what CI runs must not pass for it.
import { expect, test } from "vitest";
import { folder, gatespike, run, write } from "../support/project.js";
import { toolsEnv } from "../support/tools.js";

const ci = {
  ".github/workflows/ci.yml": {
    on: "push",
    jobs: { data: { steps: [{ run: "python check.py" }] } },
  },
};
const days = [1, 2, 3, 4, 5, 6];
const schemaOf = (properties, more = {}) =>
  JSON.stringify({
    $schema: "http://json-schema.org/draft-07/schema#",
    type: "array",
    items: { properties },
    ...more,
  });
const hives = {
  "hives.json": JSON.stringify(days.map((day) => ({ seen: `2024-05-0${day}`, frames: day }))),
};
const validates = (more = "") => `import json, jsonschema
jsonschema.validate(json.load(open("hives.json")), json.load(open("hives.schema.json"))${more})
`;
const atLeastOne = schemaOf({ frames: { minimum: 1 } });

const cases = {
  "a schema that CI never loads": [
    {
      ...hives,
      "hives.schema.json": atLeastOne,
      "check.py": 'import json\nassert json.load(open("hives.json"))\n',
    },
    { "check.py": validates() },
  ],
  "a format that the project's library does not assert": [
    {
      ...hives,
      "hives.schema.json": schemaOf({ seen: { format: "date" } }),
      "check.py": validates(),
    },
    { "check.py": validates(", format_checker=jsonschema.FormatChecker()") },
  ],
  "a bound beside a $ref": [
    {
      ...hives,
      "hives.schema.json": schemaOf(
        { frames: { $ref: "#/definitions/count", minimum: 1 } },
        { definitions: { count: {} } },
      ),
      "check.py": validates(),
    },
    { "hives.schema.json": atLeastOne },
  ],
};

test.each(Object.entries(cases))(
  "%s blocks, and its sound twin passes",
  async (_, [files, mend]) => {
    const root = folder({ ...ci, ...files });
    const measure = async () => {
      await gatespike(root, ["init", "--force"], toolsEnv);
      return run(root, [], toolsEnv);
    };
    const blind = await measure();
    const codes = blind.report.gates.flatMap(({ findings }) => findings.map(({ code }) => code));
    expect(blind.code).toBe(1);
    expect(codes.join()).toMatch(/stand-in-differs|gate-blind/);

    write(root, mend);
    const sound = await measure();
    expect([sound.code, sound.report.validators[0].confirmed], sound.stdout).toEqual([0, true]);
  },
);
