// A sound check is never called blind: it rejects every defect of its corruptor, and accepts every decoy.
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import checkRules, { ruleOptions } from "../../gates/rules/check.js";
import { loadCatalogue } from "../../src/builtins/corruptors.js";
import { filesOf, folder, repository } from "../support/project.js";
import { aim } from "./harness.js";
import { soundChecks, soundChecksOfDecoys } from "./sound-checks.js";
import { keyKinds, orders, stores } from "./sound-corpus.js";

const { "A rule corpus": ruleCorruptors, ...groups } = await loadCatalogue();
const corruptors = Object.values(groups).flat();

const keySpellings = Object.values(keyKinds).flatMap(([own, ...others]) =>
  others.map((other) => ({ own, other })),
);

function tablesOf(drawn, { own, other }) {
  const records = drawn.map((record) => ({ ...record, key: own(record.key) }));
  return {
    orders: records,
    keys: [1, 2, 3, 4, 5].map((number) => ({ key: other(number), name: `Key ${number}` })),
    held: records.slice(0, 4).map((record) => ({ ...record, note: `Held ${record.note}` })),
  };
}

/** How many of the corruptor's edits there are, and what the check says of those that it gets wrong. */
async function measure({ name, harmless }, pairing, { store, tables, where, seed }) {
  const fileOf = (table) => `${table}.${store.extension}`;
  const files = Object.fromEntries(
    Object.entries(tables).map(([table, all]) => [fileOf(table), Buffer.from(store.write(all))]),
  );
  const read = async (copy, table) => {
    if (!copy[fileOf(table)]) throw new Error(`${table} is missing`);
    const records = await store.read(copy[fileOf(table)]);
    return records.filter(({ stage }) => !where || table === "keys" || stage === where.stage);
  };
  const [was, keys, held] = await Promise.all(
    ["orders", "keys", "held"].map((one) => read(files, one)),
  );
  const accepts = async (copy) => {
    const records = await read(copy, "orders").catch(() => undefined);
    return records !== undefined && pairing.accepts(records, { was, keys, held, where });
  };
  expect(await accepts(files), "the control").toBe(true);
  const { settings } = pairing;
  const options = typeof settings === "function" ? settings(store.extension) : settings;
  const { sites, draw, alone } = await aim(files, {
    use: name,
    file: fileOf("orders"),
    where,
    ...options,
  });
  const wrong = [];
  // With every site drawn, a donor can only be a drawn one. With two, it is one that was not.
  const drawn = [...draw(sites.length, seed).slice(0, 4), ...draw(Math.min(2, sites.length), seed)];
  for (const one of drawn) {
    if ((await accepts(alone(one))) !== Boolean(harmless)) wrong.push(one.defect);
  }
  return { edits: drawn.length, wrong };
}

describe("a sound check measures 1", () => {
  it.each(corruptors.map((one) => [one.name, one]))("against %s", async (name, corruptor) => {
    const pairings = (corruptor.harmless ? soundChecksOfDecoys : soundChecks)[name];
    expect(pairings, "Pair it with a check in test/corruptors/sound-checks.ts").toBeDefined();
    for (const pairing of [pairings].flat()) {
      const usable = Object.values(stores).filter(
        ({ kind }) => pairing.only?.includes(kind) ?? true,
      );
      // Stores and spellings are taken in turn, so that a few runs leave none out.
      let run = 0;
      const property = fc.asyncProperty(orders, fc.string(), async (drawn, seed) => {
        const store = usable[run % usable.length];
        const tables = tablesOf(drawn, keySpellings[run % keySpellings.length]);
        const where = corruptor.scope === "file" || run % 3 === 2 ? undefined : { stage: "live" };
        run++;
        const { edits, wrong } = await measure(corruptor, pairing, { store, tables, where, seed });
        expect(edits).toBeGreaterThan(0);
        expect(wrong, `in ${store.extension}, with ${JSON.stringify(pairing.settings)}`).toEqual(
          [],
        );
      });
      await fc.assert(property, { seed: 12, numRuns: pairing.runs ?? 4, endOnFailure: true });
    }
  });

  it.each(ruleCorruptors.map((one) => [one.name, one]))("against %s", async (use, corruptor) => {
    const { draw, alone } = await aim(filesOf(join(repository, "corpora/rules/data")), { use });
    for (const one of draw(3)) {
      const codes = checkRules(folder(alone(one)), ruleOptions.parse({})).map(({ code }) => code);
      expect(codes).toContain(corruptor.expect);
    }
  });
});
