import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { example } from "../support/examples.js";
import { read, run, write } from "../support/project.js";

const recalls = ({ gates }) => Object.fromEntries(gates.map(({ id, recall }) => [id, recall]));
const leaking = ({ gates }) => gates.filter(({ recall }) => recall !== 1).map(({ id }) => id);

describe("the shop", () => {
  it("is blocked by one gate, which is blind to orders from the app", async () => {
    const { code, report, gate } = await run(example("shop"));
    expect([code, leaking(report)]).toEqual([1, ["order-has-customer"]]);
    expect(gate("order-has-customer").blindRegions).toMatchObject([
      { field: "channel", description: expect.stringContaining("app"), inside: { hits: 0 } },
    ]);
  });

  it("passes once that check is mended", async () => {
    const shop = example("shop");
    write(shop, { "checks.mjs": read(shop, "checks.mjs").replace('=== "web"', '!== "till"') });
    const { code, report } = await run(shop, ["--gate", "order-has-customer"]);
    expect([code, leaking(report)]).toEqual([0, []]);
  });
});

describe("the rule corpus", () => {
  const gateOf = {
    citations: "citations-readable",
    contradictions: "rules-consistent",
    horizon: "within-horizon",
    supersessions: "supersessions-resolve",
    attestations: "assertions-attested",
  };
  const allOne = Object.fromEntries(Object.values(gateOf).map((id) => [id, 1]));

  it("measures 1 on each gate, with nothing off target and every dose caught", async () => {
    const { code, report } = await run(example("rules"));
    expect([code, recalls(report)]).toEqual([0, allOne]);
    for (const { offTarget, findings, arms } of report.gates) {
      expect([offTarget, findings]).toEqual([{}, []]);
      expect(arms.map(({ dosed }) => dosed)).toEqual(Array(3).fill({ runs: 3, caught: 3 }));
    }
  });

  it.each(Object.keys(gateOf))(
    "without %s, measures 0 there, and the other four do not move",
    async (check) => {
      const rules = example("rules");
      const checks = Object.keys(gateOf).filter((name) => name !== check);
      const config = {
        ...parse(read(rules, "gatespike.yaml")),
        densities: [0.1],
        instances: 1,
        replayLimit: 2,
        version: 1,
      };
      write(rules, {
        "gatespike.yaml": { ...config, validators: { rules: { preset: "rules", checks } } },
      });
      const { code, report, gate } = await run(rules);
      expect([code, recalls(report)]).toEqual([1, { ...allOne, [gateOf[check]]: 0 }]);
      expect(gate(gateOf[check]).findings.map(({ code }) => code)).toEqual(["gate-blind"]);
    },
  );
});

it("the evaluation set is blocked by near duplicates alone", async () => {
  const { code, report, gate } = await run(example("evals"));
  expect([code, leaking(report)]).toEqual([1, ["no-near-duplicates"]]);
  expect(gate("no-near-duplicates").recall).toBe(0);
});
