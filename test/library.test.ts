import { join } from "node:path";
import { expect, test } from "vitest";
import * as library from "../src/index.js";
import { checks, ordersProject, statusGate } from "./support/orders.js";
import { folder, run } from "./support/project.js";

const { loadConfig, measure, readReport, MeasurementWithheldError } = library;

function thrown(step) {
  try {
    return step();
  } catch (error) {
    return error;
  }
}

test("a figure is a number or it throws, from measure and readReport alike", async () => {
  const validators = { checks: { module: "./checks.mjs" }, noisy: { module: "./noisy.mjs" } };
  const gates = [
    statusGate({ validator: "checks", densities: [0.01, 0.1] }),
    statusGate({ id: "tiny", validator: "checks", densities: [0.01] }),
    statusGate({ id: "none", validator: "checks", where: { status: "lost" } }),
    statusGate({ id: "noisy", validator: "noisy" }),
  ];
  const root = ordersProject(
    { validators, gates },
    { "noisy.mjs": checks("return [{ code: 'ALWAYS' }];") },
  );
  const events = [];
  const measured = await measure(await loadConfig(join(root, "gatespike.yaml")), {
    jobs: 2,
    onProgress: (event) => events.push(event),
  });
  const { report, out } = await run(root);
  const stored = await readReport(join(out, "report.json"));
  expect([stored, JSON.parse(JSON.stringify(measured))]).toEqual([measured, report]);
  expect([events[0].type, events.at(-1).done]).toEqual(["planned", events.at(-1).total]);

  for (const { verdict, gate } of [measured, stored]) {
    expect([
      verdict,
      gate("status").recall,
      gate("status").arm(0.1).recall,
      gate("noisy").arms,
    ]).toEqual(["withheld", 1, 1, []]);
    for (const ask of [
      () => gate("noisy").recall,
      () => gate("noisy").hits,
      () => gate("noisy").arm(0.1),
    ]) {
      expect(thrown(ask)).toBeInstanceOf(MeasurementWithheldError);
      expect(thrown(ask).code).toBe("control-false-positive-rate-exceeded");
    }
    const refused = [
      () => gate("status").arm(0.01).recall,
      () => gate("tiny").recall,
      () => gate("tiny").arm(0.01).interval,
    ];
    for (const ask of refused) expect(thrown(ask).code).toBe("density-unrealisable");
    for (const ask of [() => gate("none").recall, () => gate("none").arm(0.1)])
      expect(thrown(ask).code).toBe("no-eligible-sites");
    expect(() => gate("status").arm(0.5)).toThrow("It has: 0.01, 0.1.");
    expect(() => gate("stat")).toThrow('Did you mean "status"?');
  }
});

test("a signal stops a measurement with its reason, and a changed configuration is checked again", async () => {
  const config = await loadConfig(join(ordersProject(), "gatespike.yaml"));
  const stop = new AbortController();
  const onProgress = ({ done }) => done > 5 && stop.abort(new Error("enough"));
  await expect(measure(config, { signal: stop.signal, onProgress })).rejects.toThrow("enough");
  await expect(measure({ ...config, floor: 2 })).rejects.toThrow("floor: must be at most 1");
  await expect(measure(config, { jobs: 0 })).rejects.toThrow("`jobs` must be");
});

test("readReport refuses what is not a report", async () => {
  const root = folder({ "a.json": '{"format":1}', "b.json": "{" });
  for (const name of ["a.json", "b.json", "c.json"])
    await expect(readReport(join(root, name))).rejects.toThrow(/is not a report/);
});
