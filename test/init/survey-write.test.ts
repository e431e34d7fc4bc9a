import { chmodSync, existsSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadConfig } from "../../src/config/load.js";
import { expectationFor } from "../../src/init/survey/expectation.js";
import { codeOf } from "../../src/validators/output/text/mask.js";
import { writeGates } from "../../src/workflows/steps/write-gates.js";
import { hostile } from "../report/sample.js";
import { cell, example, surveyOf } from "../report/survey-sample.js";
import { folder, read } from "../support/project.js";

describe("the narrowest expect", () => {
  const line = (message) => ({ validator: "check", code: codeOf(message), message });
  const said = (complaints, ...values) => ({ file: "orders.csv", complaints, values });
  const expectOf = (answers, others = []) =>
    expectationFor({ file: "orders.csv", field: "total" }, answers, others);

  test("is the sentence of this rule, and not the summary that every defect draws", () => {
    const answers = [3, 17].map((row) =>
      said([line("1 problem found"), line(`row ${row}: total is negative`)], `${row}`),
    );
    expect(expectOf(answers, [line("2 problem found")])).toEqual({
      code: "row #: total is negative",
    });
  });

  test("tells fields apart where the code masks their names", () => {
    const answers = [3, 17].map((row) => said([line(`row ${row}: "total" is empty`)]));
    const { code, message } = expectOf(answers, [line('row 5: "total_net" is empty')]);
    expect(code).toBe('row #: "…" is empty');
    expect(
      ['row 99: "total" is empty', 'row 3: "total_net" is empty'].map((text) =>
        new RegExp(message).test(text),
      ),
    ).toEqual([true, false]);
  });

  test("holds no value, even one that every example shared", () => {
    const answers = ["Ada", "Bo Li"].map((name) =>
      said([line(`${name} of North has a negative total (-1)`)], name, "North", "-1"),
    );
    expect(expectOf(answers)).toEqual({ message: "\\bhas a negative total\\b" });
    expect(expectOf(answers.slice(0, 1))).toEqual({ message: "\\bhas a negative total\\b" });
  });

  test("holds no part of an id, but keeps a test's name", () => {
    const answers = ["A17", "A3"].map((id) => said([line(`duplicate id ${id}`)], id));
    expect(expectOf(answers)).toEqual({ message: "\\bduplicate id\\b" });
    const failed = said([{ code: "total is not null", message: "expected a number" }], "null");
    expect(expectOf([failed, failed])).toEqual({ code: "total is not null" });
  });

  test("takes the file, the field and the row where every complaint names them", () => {
    const blocker = { code: "RANGE", file: "orders.csv", field: "total", sameRow: true };
    expect(expectOf([said([blocker]), said([blocker])])).toEqual(blocker);
    expect(expectOf([said([blocker]), said([{ code: "RANGE" }])])).toEqual({ code: "RANGE" });
    expect(expectOf([{ ...said([blocker]), file: "parts/1.csv" }]).file).toBeUndefined();
  });

  test("is any complaint where they share nothing", () => {
    expect(expectOf([said([line("too low")]), said([line("bad sum")])])).toEqual({ any: true });
  });
});

describe("survey --write", () => {
  const write = (survey, directory, callMs) => writeGates({ ...survey, directory }, { callMs });
  const rows = (count) =>
    `id,total\n${Array.from({ length: count }, (_, at) => `${at + 1},${at + 5}\n`).join("")}`;
  const cells = [
    cell("total", "missing-value", "caught"),
    cell("id", "missing-value", "through"),
    cell("id", "duplicate-key", "partly"),
  ];
  const written = async (
    files,
    { survey = surveyOf(cells), callMs = 50, name = "gatespike.yaml" } = {},
  ) => {
    const root = folder({ "orders.csv": rows(40), ...files });
    const said = await write(survey, root, callMs);
    return { root, said, text: read(root, name), config: await loadConfig(join(root, name)) };
  };

  const head = "version: 1\ncorpora:\n  shop: { path: ./ } # all of it\n";
  const same =
    'validators:\n  mine: { command: [node, check.mjs], cwd: "{corpus}", output: text }\n';
  const other = "validators:\n  check:\n    module: ./other.mjs\n";
  const corruptor = "{ use: wrong-type, file: orders.csv, field: id, expect: X }";
  const gates = `gates:\n  - id: orders-total-missing-value\n    corruptor: ${corruptor}\n`;
  const json = JSON.stringify(
    {
      version: 2,
      corpora: { shop: { path: "." } },
      validators: { old: { module: "./other.mjs" } },
      gates: [{ id: "a", corruptor: { use: "missing-file" } }],
    },
    null,
    "\t",
  );

  test("writes version 2 with a gate for each answered cell, and then adds nothing", async () => {
    const { root, text, config } = await written({});
    expect(config.version).toBe(2);
    expect(config.gates.map(({ id, corruptor }) => [id, corruptor.expect])).toEqual([
      ["orders-total-missing-value", { code: "row #: total is wrong" }],
      ["orders-id-duplicate-key", { code: "row #: id is wrong" }],
    ]);
    expect(await write(surveyOf(cells), root, 9000)).toContain("nothing was added");
    expect(read(root, "gatespike.yaml")).toBe(text);
  });

  test("a defect of the whole file expects no record's value", async () => {
    const message = "Ada has no total";
    const examples = [
      example(1, "hit", { blockers: [{ validator: "check", code: message, message }] }),
    ];
    const survey = surveyOf([cell("total", "dropped-column", "caught", { examples })]);
    const { config } = await written({ "orders.csv": "id,total\nBo,2\nAda,3\n" }, { survey });
    expect(config.gates[0].corruptor.expect).toEqual({ message: "\\bhas no total\\b" });
  });

  test("writes no file where no check answered", async () => {
    const root = folder({ "orders.csv": rows(9) });
    expect(await write(surveyOf([cells[1]]), root, 50)).toContain("no gate to write");
    expect(existsSync(join(root, "gatespike.yaml"))).toBe(false);
  });

  test.each([
    ["comments", `# top\n${head}${same}${gates}    # floor: 0.9\n\n# the end\n`],
    ["CRLF and a byte order mark", `\ufeff${head}${other}${gates}`.replaceAll("\n", "\r\n")],
    ["no final newline", `${head}${other}${gates}`.trimEnd()],
    ["gates first, not indented", `${gates.replaceAll("\n  ", "\n")}${head}${other}...\n`],
    [
      "a block scalar",
      `${head}${same}${gates}    waiver:\n      until: 2030-01-01\n      reason: |\n        # why\n\n        so\n`,
    ],
    [
      "anchors",
      `${head}${other}gates:\n  - &first\n    id: a\n    corruptor: &c ${corruptor}\n  - <<: *first\n    id: b\n    corruptor: *c\n`,
    ],
    ["flow style", `${head}${same}gates: [ # mine\n  { id: a, corruptor: ${corruptor} }\n]\n`],
    ["JSON", json, "gatespike.json"],
  ])("keeps each line of a configuration with %s", async (_, before, name = "gatespike.yaml") => {
    const { root, said, text, config } = await written({ [name]: before }, { name });
    expect(said).toContain("Added 2 gates");
    const lineEnd = before.includes("\r") ? "\r\n" : "\n";
    const left = before.split(lineEnd);
    for (const line of text.split(lineEnd)) if (line === left[0]) left.shift();
    expect(left).toEqual([]);
    expect(Object.keys(config.corpora)).toEqual(["shop"]);
    expect(Object.keys(config.validators)).toHaveLength(before.includes("mine:") ? 1 : 2);
    expect(await write(surveyOf(cells), root, 50)).toContain("nothing was added");
  });

  test.each([
    ["gatespike.ts", "export default {};", /gatespike\.ts was left as it is: it is a program/],
    [
      "gatespike.yaml",
      `${head}${same}gates: [{ id: a, corruptor: ${corruptor} }]\n`,
      /:6:8: gates: is written between brackets/,
    ],
    [
      "gatespike.yaml",
      `${head}${other}gates:\n  - { id: a, corruptor: ${corruptor} }\n`,
      /gates\[0\].*add `validator: check`/,
    ],
  ])("refuses by name, and leaves %s as it is", async (name, before, message) => {
    const root = folder({ "orders.csv": rows(9), [name]: before });
    await expect(write(surveyOf(cells), root, 50)).rejects.toThrow(message);
    expect(read(root, name)).toBe(before);
  });

  test("leaves out an equal gate and a retired one", async () => {
    const equal = gates.replace("wrong-type", "duplicate-key").replace("orders-total", "my");
    const before = `${head}${same}${equal}retired: [orders-total-missing-value]\n`;
    expect((await written({ "gatespike.yaml": before })).text).toBe(before);
  });

  test("reads a rejection without a word by its exit code", async () => {
    const examples = [example(1, "hit", { blockers: [{ validator: "check", code: "rejected" }] })];
    const silent = cell("id", "missing-value", "caught", { examples });
    const survey = surveyOf([cells[0], silent]);
    const { root, config } = await written({}, { survey });
    expect(config.validators["check-exit-code"]).toEqual({
      ...config.validators.check,
      output: "exit-code",
    });
    expect(config.gates.map(({ validator, corruptor }) => [validator, corruptor.expect])).toEqual([
      ["check", { code: "row #: total is wrong" }],
      ["check-exit-code", undefined],
    ]);
    expect(await write(survey, root, 50)).toContain("nothing was added");
    const alone = await written({}, { survey: surveyOf([silent]) });
    expect(Object.keys(alone.config.validators)).toEqual(["check-exit-code"]);
  });

  test("writes through a link, and keeps the file's mode", async () => {
    const root = folder({ "orders.csv": rows(9), "real.yaml": head + same + gates });
    chmodSync(join(root, "real.yaml"), 0o600);
    symlinkSync("real.yaml", join(root, "gatespike.yaml"));
    expect(await write(surveyOf(cells), root, 50)).toContain("Added 2 gates");
    expect(lstatSync(join(root, "gatespike.yaml")).isSymbolicLink()).toBe(true);
    expect(statSync(join(root, "real.yaml")).mode & 0o777).toBe(0o600);
  });

  test("a slow check gets the least sample that can pass the floor", async () => {
    const slow = await written({ "orders.csv": rows(6) }, { callMs: 60_000 });
    expect(slow.config).toMatchObject({ instances: 1, replayLimit: 4 });
    expect(slow.config.gates[0].densities).toEqual([0.25, 1]);
    const strict = await written(
      { "gatespike.yaml": `floor: 0.8\ndensities: [0.001]\n${head}${same}${gates}` },
      { callMs: 60_000 },
    );
    expect(strict.config.gates[1]).toMatchObject({
      densities: [0.25, 0.5],
      instances: 1,
      replayLimit: 16,
    });
  });

  test.each([{}, { "gatespike.yaml": head + other + gates }, { "gatespike.json": json }])(
    "users' text stays text",
    async (files) => {
      const field = `${hostile.replace("\ud800", "").replace("\0", "")}: *a #\u0085\u2028`;
      const blockers = [{ validator: "check", code: field }];
      const survey = surveyOf([
        cell(field, "missing-value", "caught", {
          examples: [example(1, "hit", { row: 7, blockers })],
        }),
      ]);
      const data = { "orders.csv": `id,"${field.replaceAll('"', '""')}"\n77,88\n` };
      const { config } = await written(
        { ...files, ...data },
        { survey, name: Object.keys(files)[0] },
      );
      expect(config.gates.map((gate) => gate.corruptor)).toContainEqual({
        use: "missing-value",
        file: "orders.csv",
        field,
        expect: { code: field },
      });
    },
  );
});
