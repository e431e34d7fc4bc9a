import { expect, test } from "vitest";
import { renderTerminal } from "../../src/report/terminal/render.js";
import { statusGate } from "../support/orders.js";
import { catching, simulate, tolerating } from "../support/simulate.js";

const exhaustive = { densities: [1], instances: 1 };
const oneReplay = { densities: [0.25], instances: 1, replayLimit: 1 };
const blindToTheEnd = catching((row) => row <= 24);
const blockers = ({ gate }) => gate.findings.filter((one) => one.blocking).map(({ code }) => code);
const lastLine = (results) =>
  renderTerminal(results, { color: false, width: 80 }).trimEnd().split("\n").at(-1);

test.each([
  ["blind-region", blindToTheEnd, exhaustive],
  ["thin-evidence", catching(), oneReplay],
])("%s blocks under version 2, and is counted by a pass under 1", async (code, check, settings) => {
  const strict = await simulate(check, { ...settings, version: 2 });
  expect([strict.report.verdict, strict.gate.status, blockers(strict)]).toEqual([
    "blocked",
    "sensitive",
    [code],
  ]);
  expect(lastLine(await simulate(check, settings))).toBe(
    `PASS: The gate does not block. Warnings: 1 ${code}.`,
  );
});

test.each([
  ["four replays", catching(), { ...oneReplay, replayLimit: 4 }],
  ["every site, at a floor of 1", catching(), { ...exhaustive, floor: 1 }],
  ["its doses", tolerating(0.1), { ...oneReplay, policy: "dosed", tolerance: 0.1 }],
])("a sound check that is judged by %s passes version 2", async (_, check, settings) => {
  const results = await simulate(check, { ...settings, version: 2 });
  expect(lastLine(results)).toBe("PASS: The gate does not block.");
});

test.each([
  [{ version: 1, blockOn: ["gate-leaks"] }, undefined, ["gate-leaks"]],
  [{ version: 2, blockOn: ["unmeasured-check"] }, undefined, []],
  [{ version: 2 }, [], []],
  [{ version: 2, blockOn: ["gate-leaks"] }, ["blind-region"], ["blind-region"]],
])("under %j, a gate with blockOn %j blocks on %j", async (run, blockOn, codes) => {
  const gates = [statusGate({ ...exhaustive, blockOn })];
  const results = await simulate(blindToTheEnd, { ...run, gates });
  expect([blockers(results), results.gate.blocking]).toEqual([codes, codes.length > 0]);
});

test("an empty blockOn lets no blind gate pass, and a waiver covers what blockOn names", async () => {
  const blind = catching((row) => row < 5);
  expect(blockers(await simulate(blind, { blockOn: [] }))).toEqual(["gate-blind"]);
  const gates = [statusGate({ ...exhaustive, waiver: { reason: "soon", until: "2027-01-01" } })];
  expect((await simulate(blindToTheEnd, { version: 2, gates })).report.verdict).toBe("pass");
});

test("an unknown finding is refused with the nearest name", async () => {
  await expect(simulate(catching(), { blockOn: ["blind-regions"] })).rejects.toThrow(
    /unknown value "blind-regions".*blind-region/,
  );
});
