import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { formatByName, formatNames, formats, looksLikeTable } from "../../../src/config/formats.js";
import { loadConfig } from "../../../src/config/load.js";
import { inputsOf } from "../../../src/plan/fingerprint.js";
import { Project } from "../../../src/plan/project.js";
import { folder, read, repository } from "../../support/project.js";
import { validatorWith } from "../../support/validators.js";
import { open } from "./support.js";

test("the folders with a reader are the formats of the registry", () => {
  const root = join(repository, "src/data/formats");
  const folders = readdirSync(root).filter((name) => existsSync(join(root, name, "reader.ts")));
  expect(folders.sort()).toEqual(formatNames.toSorted());
});

test("each extension leads to its own format, in any case", () => {
  for (const name of formatNames) {
    const { extensions, whenNamed = [] } = formats[name];
    for (const extension of [...extensions, ...whenNamed]) {
      expect(formatByName(`a.b/c.${extension.toUpperCase()}`)).toBe(name);
      expect(looksLikeTable(`c.${extension}`)).toBe(extensions.includes(extension));
    }
  }
  expect(["notes.txt", "README.md", "csv", "a.csv.bak"].filter(looksLikeTable)).toEqual([]);
});

describe.each([
  ["a.csv", "id,n\n1,2\n3,4\n"],
  ["a.tab", "id\tn\n1\t2\n3\t4\n"],
  ["a.jsonl", '{"id":1,"n":2}\n{"id":3,"n":4}\n'],
  ["a.json", '[{"id":1,"n":2},\n{"id":3,"n":4}]\n'],
  ["a.yaml", "- id: 1\n  n: 2\n- id: 3\n  n: 4\n"],
  ["a.md", "---\nid: 1\nn: 2\n---\n"],
])("the capabilities of %s", (name, content) => {
  const works = async (attempt) => {
    try {
      await attempt();
      return true;
    } catch (error) {
      if (!["unsupported-defect", "invalid-corpus"].includes(error.code)) throw error;
      return false;
    }
  };

  test("are what it does", async () => {
    const { table, edited } = await open(name, content);
    const typeAfter = async (value) => {
      const after = await open(name, edited({ kind: "set", row: 1, field: "n", value }));
      return after.table.column("n").type(1);
    };
    const firstRecord = content.slice(0, table.span(1).end);
    expect(table.capabilities).toMatchObject({
      types: (await typeAfter({ json: true })) === "boolean" ? "cell" : "none",
      nesting: (await typeAfter({ json: [1] })) === "list",
      absentKeys: await works(() => edited({ kind: "unset", row: 1, field: "n" })),
      lines: await works(() => open(name, firstRecord)),
      brackets: firstRecord.endsWith("}"),
    });
  });
});

test("no code compares a format's name", () => {
  const name = `"(?:${formatNames.join("|")})"`;
  const comparison = new RegExp(
    `[!=]==\\s*${name}|${name}\\s*[!=]==|case ${name}|${name},?\\s*\\]\\s*\\.includes\\(`,
  );
  // A validator's output has formats of its own, two of which share a name with one of data.
  const isAboutOutput = /^src\/validators\/(output\/|command\/judge\.ts)/;
  const offenders = ["src", "corruptors", "gates"]
    .flatMap((top) =>
      readdirSync(join(repository, top), { recursive: true }).map((file) => join(top, file)),
    )
    .filter((file) => file.endsWith(".ts") && !isAboutOutput.test(file))
    .filter((file) => comparison.test(read(repository, file)));
  expect(offenders).toEqual([]);
});

describe("stored digests do not follow the registry", () => {
  const dataDigest = async (more) => {
    const root = folder({
      "data/a.csv": "id\n1\n",
      "checks.mjs": "export default () => [];",
      "gatespike.yaml": {
        version: 1,
        corpora: { data: { path: "data" } },
        validators: { checks: { module: "./checks.mjs" } },
        gates: [{ id: "g", corruptor: { use: "header-only", file: "a.csv", expect: "X" } }],
      },
      ...Object.fromEntries(more.map((extension) => [`data/b.${extension}`, "id\n1\n"])),
    });
    const project = new Project(await loadConfig(join(root, "gatespike.yaml")));
    return (await inputsOf(project, project.gates())).corpora.data.data;
  };

  test("a corpus's data is the files with the extensions that 0.1.0 knew", async () => {
    const released = ["csv", "tsv", "jsonl", "ndjson", "json", "yaml", "yml", "parquet"];
    const later = formatNames
      .flatMap((name) => formats[name].extensions)
      .filter((extension) => !released.includes(extension));
    const alone = await dataDigest([]);
    expect(later).toContain("psv");
    expect(await dataDigest(later)).toBe(alone);
    for (const extension of released) expect(await dataDigest([extension])).not.toBe(alone);
  });

  test("a .psv file that a command names stays in its digest, but does not pin it", async () => {
    const settings = { command: "grep -q x {corpus}/b.psv" };
    const { validator, directory } = await validatorWith(settings, { "data/b.psv": "id\n1\n" });
    expect(await validator.identity()).toMatchObject({
      files: [join(directory, "data/b.psv")],
      pinned: false,
    });
  });
});
