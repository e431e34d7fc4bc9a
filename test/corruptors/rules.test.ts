import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import checkRules, { ruleOptions } from "../../gates/rules/check.js";
import { loadCatalogue } from "../../src/builtins/corruptors.js";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { spliced } from "../../src/data/backends/files/splice.js";
import { filesOf, folder, repository, write } from "../support/project.js";

const catalogue = await loadCatalogue();

const located = ruleOptions.parse({ locate: true });
const shipped = filesOf(join(repository, "corpora/rules/data"));

/** The corruptor's sites, and the codes of the faults that the checks find once it has struck at some of them. */
async function prepared(corruptor, root) {
  const corpus = new Corpus({ path: root }, root);
  const table = await corpus.table(corruptor.file);
  const injector = await corruptor.prepare({ file: corruptor.file, table, corpus }, {});
  const sites = Array.from({ length: table.rows }, (_, index) => index + 1).filter((row) =>
    injector.isSite(row),
  );
  function faultsAfter(rows, random = 0) {
    const draw = { random: () => random, isDrawn: (row) => rows.includes(row) };
    const [{ file, splices }] = table.edits(
      rows.flatMap((row) => injector.inject(row, draw).changes),
    );
    write(root, { [file]: spliced(corpus.bytes(file), splices) });
    const codes = checkRules(root, located).map(({ code }) => code);
    write(root, { [file]: corpus.bytes(file) });
    return codes;
  }
  return { sites, faultsAfter };
}

// Few topics and years, so that chains of supersession, gaps and near clashes are common.
const tangle = fc
  .array(
    fc.record({
      action: fc.constantFrom("read", "copy", "lend"),
      effect: fc.constantFrom("require", "permit", "forbid"),
      lasts: fc.constantFrom(undefined, undefined, 0, 2, 20),
      replaces: fc.uniqueArray(fc.nat(4), { maxLength: 2 }),
    }),
    { minLength: 1, maxLength: 5 },
  )
  .map(rulesOf);

// If the second rule started later, the first would live to meet the third.
const revived = [
  { action: "read", effect: "forbid", replaces: [] },
  { action: "copy", effect: "permit", replaces: [0] },
  { action: "read", effect: "permit", replaces: [] },
];

function rulesOf(drafts) {
  return drafts.map(({ lasts, replaces, ...rule }, index) => ({
    ...rule,
    id: `R${index}`,
    text: "A rule.",
    subject: "readers",
    effectiveFrom: `${2020 + index}-01-01`,
    effectiveUntil: lasts === undefined ? undefined : `${2020 + index + lasts}-12-31`,
    supersedes: replaces.filter((other) => other < index).map((other) => `R${other}`),
    citations: [{ document: "policy.md" }],
  }));
}

describe.each(catalogue["A rule corpus"])("$name", (corruptor) => {
  it("makes its own fault and no other at every site of the example, alone and all at once", async () => {
    const { sites, faultsAfter } = await prepared(corruptor, folder(shipped));
    expect(sites.length).toBeGreaterThanOrEqual(24);
    for (const row of sites)
      expect(new Set(faultsAfter([row], row % 2 ? 0 : 0.99))).toEqual(new Set([corruptor.expect]));
    const dose = faultsAfter(sites);
    expect(new Set(dose)).toEqual(new Set([corruptor.expect]));
    expect(dose.length).toBeGreaterThanOrEqual(sites.length);
  });

  it("is as narrow on any sound tangle of rules", async () => {
    const { files } = corruptor.example;
    const root = folder({ ...files, "policy.md": "Text.", "policy-v2.md": "Text." });
    await fc.assert(
      fc.asyncProperty(tangle, async (rules) => {
        write(root, {
          "rules.jsonl": rules.map((rule) => JSON.stringify(rule)).join("\n"),
          "assertions.jsonl": files["assertions.jsonl"].replace("R-1", "R0"),
        });
        fc.pre(checkRules(root, located).length === 0);
        const { sites, faultsAfter } = await prepared(corruptor, root);
        for (const rows of sites.length > 0 ? [...sites.map((row) => [row]), sites] : []) {
          expect(new Set(faultsAfter(rows))).toEqual(new Set([corruptor.expect]));
        }
      }),
      { examples: [[rulesOf(revived)]] },
    );
  });
});

it("blames the file, and not the gate, for a field that no rule has", async () => {
  const root = folder({
    ...shipped,
    "rules.jsonl": String(shipped["rules.jsonl"]).replaceAll("supersedes", "supercedes"),
  });
  const corruptor = catalogue["A rule corpus"].find(({ name }) => name === "dangling-supersession");
  await expect(prepared(corruptor, root)).rejects.toThrow(
    'no record of rules.jsonl has "supersedes"',
  );
});
