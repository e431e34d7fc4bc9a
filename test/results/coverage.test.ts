import { expect, test } from "vitest";
import { coverageOf } from "../../src/results/coverage.js";
import { dataTest } from "../../src/results/data-files.js";
import { provenanceOf } from "../../src/results/provenance.js";
import { gateOf } from "../support/recorded.js";

const words = (text) => text.trim().split(/\s+/);

test("data is told from code, notes and settings by its name", () => {
  const data = words(`
    a.csv sub/a.jsonl.gz a.db a.sqlite a.SQLITE3 a.duckdb a.xml a.npz b.fasta b.fasta.gz
    docs/prices.csv docs/a.md.csv mydocs/a.md my_node_modules/a.json
    readme_scores.csv readmes.md my-readme.md readme.md.csv
    packages.csv my-package.json schemas.json package.json.csv composer.yml`);
  const others = words(`
    LICENSE Makefile check.py a.db.bak .gitkeep .github/ci.yml sub/.hidden.csv
    node_modules/a.json sub/node_modules/a.json doc/a.md docs/deep/guide.md docs/a.txt
    README.md readme-de.md sub/LICENCE.txt license.md requirements_dev.txt CHANGELOG.md
    gatespike.yaml gatespike.night.yml package.json package-lock.json pnpm-lock.yaml
    tsconfig.json tsconfig.build.json biome.jsonc schema.json order.schema.json pyproject.toml
    compose.yml docker-compose.yaml dbt_project.yml`);
  const isData = dataTest(["a.fasta.gz", "post.md", "words.txt", "DATA"]);
  expect([...data, ...others].filter(isData)).toEqual(data);
  expect(["b.fasta", "DATA2"].filter(dataTest([]))).toEqual([]);
});

const covered = (corpus, gates, measured = gates) =>
  coverageOf({ corpora: [{ id: "c", ...corpus }], gates }, measured)[0];

test("only data is untouched: a table, or a file that a gate without a figure is aimed at", () => {
  const corpus = {
    files: ["LICENSE", "t.csv", "trips", "u.csv", "package.json"],
    tables: ["trips"],
  };
  const gates = [gateOf(1), gateOf(1, { file: "package.json" })];
  expect(covered(corpus, gates, gates.slice(0, 1))).toMatchObject({
    untouchedFiles: ["trips", "u.csv", "package.json"],
    untouchedTables: ["trips"],
  });
  expect(covered(corpus, [gateOf(1, { file: "trips" })]).untouchedTables).toBeUndefined();
  const mixed = [gateOf(1), gateOf(1, { edition: undefined })];
  expect(covered(corpus, mixed).untouchedFiles).toContain("LICENSE");
});

test("a gate on a list touches its items when its defects are in them", () => {
  const touched = (fields, more) => {
    const gate = gateOf(0, {
      fields: ["choices", "tags"],
      nestedFields: ["choices.*", "tags.*"],
      touchedFields: ["choices", "id"],
      defects: fields.map((field) => ({ field })),
      ...more,
    });
    return covered({ files: [] }, [gate]).files[0].touchedFields;
  };
  expect(touched([undefined, "choices.2", "tags.0"])).toEqual(["choices", "choices.*"]);
  expect(touched(["choices"])).toEqual(["choices"]);
  expect(touched(["choices.2"], { edition: undefined })).toEqual(["choices"]);
});

test("a class is marked as assumed only where nothing says what it is", () => {
  const assumed = (corpus) => provenanceOf({ digest: "d", ...corpus }).classAssumed;
  const corpora = [{}, { class: "synthetic" }, { sourceUrl: "https://example.org/data" }];
  expect(corpora.map(assumed)).toEqual([true, undefined, undefined]);
});
