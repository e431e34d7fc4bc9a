// Measures a check that every assertion is attested.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { example } from "./example.js";
import { textsOf } from "./records.js";

export default defineCorruptor({
  name: "unattested-assertion",
  summary: "Removes every attestation of one assertion.",
  options: z.strictObject({}),
  file: "attestations.jsonl",
  expect: "UNATTESTED_ASSERTION",
  example: example("attestations.jsonl"),
  prepare({ table }) {
    const assertions = table.rows > 0 ? textsOf(table, "assertion") : [];
    const groups = new Map<string, number[]>();
    for (const [index, id] of assertions.entries())
      groups.set(id, [...(groups.get(id) ?? []), index + 1]);
    const groupOf = (row: number) => groups.get(assertions[row - 1] ?? "") ?? [];
    return {
      fields: ["assertion"],
      // One site for each assertion, however many attest it.
      isSite: (row) => groupOf(row)[0] === row,
      inject: (site) => ({
        changes: groupOf(site).map((row) => ({ kind: "drop-record", row })),
        before: `${assertions[site - 1]} attested`,
        after: `${assertions[site - 1]} unattested`,
      }),
    };
  },
});
