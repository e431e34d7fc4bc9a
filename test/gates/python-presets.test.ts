import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { presets } from "../../src/builtins/presets.js";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { preparationFor } from "../../src/validators/presets/context.js";
import { folder, repository } from "../support/project.js";

/** What a preset would hand to Python, with the project's folder written as "~". */
async function prepared(name, options, files, corpora = [{ path: "data" }]) {
  const directory = folder({ "rules.py": "", ...files });
  const preset = presets.find((one) => one.name === name);
  const { context } = preparationFor({
    directory,
    corpora: corpora.map((settings) => new Corpus(settings, directory)),
  });
  const run = await preset.prepare(preset.options.parse(options), {
    ...context,
    file: (_key, path) => resolve(directory, path),
  });
  expect(existsSync(run.python)).toBe(true);
  return JSON.parse(
    JSON.stringify({
      ...run.options,
      python: relative(repository, run.python),
      env: run.env,
    }).replaceAll(directory, "~"),
  );
}

const table = "id\n1\n";

describe("frictionless", () => {
  test("takes the descriptor at the corpus's root before any below it", async () => {
    const files = { "data/datapackage.yml": "", "data/old/datapackage.json": "" };
    expect((await prepared("frictionless", {}, files)).descriptor).toBe("datapackage.yml");
  });

  test.each([
    [{}, { "data/a.csv": table }, /found no datapackage.json.*Set `descriptor`/],
    [
      {},
      { "data/datapackage.json": "", "data/datapackage.yaml": "" },
      /more than one.*datapackage.json, datapackage.yaml/,
    ],
    [
      { descriptor: "data/datapackage.json" },
      { "data/datapackage.json": "" },
      /corpus's root. Did you mean "datapackage/,
    ],
    [{}, { data: table }, /one-file corpus/],
  ])("refuses %j in %j", async (options, files, message) => {
    await expect(prepared("frictionless", options, files)).rejects.toThrow(message);
  });
});

describe("a tool that takes one data frame", () => {
  const schema = "rules.py:Orders";

  test("takes the only table, in the format of its name or of the corpus's settings", async () => {
    expect(
      await prepared("pandera", { schema }, { "data/a.NDJSON": "", "data/README.md": "" }),
    ).toMatchObject({
      file: "a.NDJSON",
      format: "jsonl",
      schema: { path: "~/rules.py", name: "Orders" },
    });
    expect(
      (
        await prepared("pandera", { schema }, { "a.txt": table }, [
          { path: "a.txt", format: "tsv" },
        ])
      ).format,
    ).toBe("tsv");
  });

  test("does not take the checks' own JSON for a table", async () => {
    const files = { "a.csv": table, "gx/expectations/orders.json": "{}", "package.json": "{}" };
    expect(await prepared("great-expectations", {}, files, [{ path: "." }])).toMatchObject({
      file: "a.csv",
      suite: { path: "~/gx/expectations/orders.json" },
      env: { GX_ANALYTICS_ENABLED: "false" },
    });
  });

  test.each([
    [
      { schema },
      { "data/a.csv": table, "data/b.csv": table },
      /more than one table.*a.csv, b.csv.*Set `file`/,
    ],
    [{ schema, file: "b.csv" }, { "data/a.csv": table }, /no file "b.csv".*"a.csv"/],
    [{ schema, file: "a.ods" }, { "data/a.ods": "" }, /your own `reader`/],
    [{ schema, reader: "load.py" }, { "data/a.csv": table }, /name the function/],
    [{ schema: "rules.txt" }, { "data/a.csv": table }, /expected file.py:name/],
  ])("refuses %j", async (options, files, message) => {
    await expect(prepared("pandera", options, files)).rejects.toThrow(message);
  });
});

describe("soda", () => {
  const data = { "data/orders.csv": table, "data/users.parquet": "", "data/notes.json": "" };

  test("picks the version by the file, and loads only the tables that it names", async () => {
    const checks = "checks for ORDERS:\n  - values in (user) must exist in users (id)\n";
    const three = await prepared("soda", {}, { ...data, "checks.yml": checks });
    expect([three.python, Object.keys(three.tables)]).toEqual([
      "gates/soda/gatespike_soda3.py",
      ["orders", "users"],
    ]);
    const four = await prepared(
      "soda",
      {},
      { ...data, "contract.yml": "dataset: shop/main/orders\n" },
    );
    expect([four.python, Object.keys(four.tables)]).toEqual([
      "gates/soda/gatespike_soda4.py",
      ["orders"],
    ]);
    expect(four.env.SODA_CORE_TELEMETRY_ENABLED).toBe("false");
  });

  test.each(["\n", "\r\n", "\r"])(
    "finds a contract's dataset after a byte-order mark, with %j",
    async (end) => {
      const files = {
        ...data,
        "contract.yml": `\ufeffdataset: shop/main/orders${end}columns: []${end}`,
      };
      expect((await prepared("soda", {}, files)).datasets).toEqual(["shop/main/orders"]);
    },
  );

  test("leaves a file that is not YAML for Soda to complain of", async () => {
    const files = { ...data, "contract.yml": "dataset: shop/main/orders\ncolumns: [*nothing\n" };
    expect((await prepared("soda", {}, files)).python).toBe("gates/soda/gatespike_soda4.py");
  });

  test.each([
    [{}, { "checks.yml": "checks for sales: []" }, /Set `tables`/],
    [
      {},
      { "checks.yml": "checks for orders: []", "data/old/orders.csv": table },
      /more than one file for "orders"/,
    ],
    [
      { checks: ["a.yml", "b.yml"] },
      { "a.yml": "dataset: a/orders", "b.yml": "checks for orders: []" },
      /its own/,
    ],
  ])("refuses %j with %j", async (options, files, message) => {
    await expect(prepared("soda", options, { ...data, ...files })).rejects.toThrow(message);
  });
});

describe("dbt", () => {
  test.each([
    ["shop/seeds", "~/shop/seeds", "seeds"],
    ["shop", "~/shop", "."],
    ["raw", "~/raw", "../raw"],
    ["raw/a.csv", "~/raw/a.csv", "../raw/a.csv"],
  ])("finds the project for the corpus %s", async (path, corpusAt, fromProject) => {
    const files = {
      "shop/dbt_project.yml": "name: shop",
      "shop/seeds/a.csv": table,
      "raw/a.csv": table,
    };
    expect(await prepared("dbt", { vars: { raw: "{corpus}" } }, files, [{ path }])).toMatchObject({
      project: "~/shop",
      corpusAt,
      vars: { raw: fromProject },
      env: { DBT_SEND_ANONYMOUS_USAGE_STATS: "false" },
    });
  });

  test.each(["seeds", "seeds/a.csv"])("puts a one-file corpus at %s", async (corpusAt) => {
    const files = { "dbt_project.yml": "name: shop", "raw/a.csv": table };
    expect((await prepared("dbt", { corpusAt }, files, [{ path: "raw/a.csv" }])).corpusAt).toBe(
      "~/seeds/a.csv",
    );
  });

  test("follows the project's own paths", async () => {
    const project = {
      "macro-paths": ["../macros"],
      "packages-install-path": "vendor",
      "target-path": "out",
    };
    const files = { "shop/dbt_project.yml": project, "macros/a.sql": "", "data/a.csv": table };
    expect(await prepared("dbt", { project: "shop/dbt_project.yml" }, files)).toMatchObject({
      folders: ["~/shop", "~/macros"],
      packages: "~/shop/vendor",
      generated: ["~/shop/out", "~/shop/logs"],
    });
  });

  test("refuses a folder that is no project, and a second corpus", async () => {
    const files = { "data/a.csv": table };
    await expect(prepared("dbt", {}, files)).rejects.toThrow(
      /found no folder with dbt_project.yml/,
    );
    await expect(prepared("dbt", { project: "data" }, files)).rejects.toThrow(
      /no dbt_project.yml in data/,
    );
    await expect(prepared("dbt", {}, files, [{ path: "data" }, { path: "." }])).rejects.toThrow(
      /one corpus/,
    );
  });
});
