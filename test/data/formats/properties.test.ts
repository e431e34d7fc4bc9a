import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { openTable } from "../../../src/data/formats/open.js";
import { holds, kinds, trials } from "./model.mjs";
import { samples } from "./samples.mjs";

describe.each(Object.entries(samples))("%s, as an independent parser reads it", (name, sample) => {
  it.each(kinds.filter((kind) => !/csv/i.test(name) || kind !== "unset"))("%s", async (kind) => {
    let made = 0;
    const property = fc.asyncProperty(trials(sample, kind), async ([file, changes]) => {
      if (await holds(openTable, file, changes)) made++;
    });
    await fc.assert(property, { numRuns: 25 });
    expect(made).toBeGreaterThan(8);
  });
});
