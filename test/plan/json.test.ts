import { expect, test } from "vitest";
import { planJson } from "../../src/plan/json.js";
import { statusGate } from "../support/orders.js";
import { planned } from "../support/simulate.js";

test("a plan in pieces is the plan's JSON", async () => {
  const { plan } = await planned({ gates: ["a", "b"].map((id) => statusGate({ id })) });
  for (const one of [plan, { ...plan, gates: [] }])
    expect([...planJson(one)].join("")).toBe(JSON.stringify(one));
});
