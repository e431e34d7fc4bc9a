import { expect, test } from "vitest";
import { parse } from "yaml";
import { checks, ordersConfig, ordersProject, statusGate } from "../support/orders.js";
import { gatespike, read, run, write } from "../support/project.js";

const standing = { code: "EMPTY", field: "note", message: "no note", severity: "warning" };
const script = (blocker = standing) =>
  checks(`return [${JSON.stringify(blocker)},
    ...empty.map(({ row }) => ({ code: "EMPTY", field: "status", row }))];`);
const line = { code: "EMPTY", field: "note", reason: "One <old> order." };
const settings = (setAside, more = {}) => ({
  densities: [0.1],
  instances: 1,
  validators: { checks: { module: "./checks.mjs", setAside } },
  ...more,
});
const project = (setAside, blocker?, more?) =>
  ordersProject(settings(setAside, more), { "checks.mjs": script(blocker) });

test("a failed control prints the lines that let the other checks be measured", async () => {
  const root = project(undefined);
  const withheld = await run(root);
  expect(withheld.code).toBe(3);
  const { setAside } = parse(/^ *setAside:\n.*/m.exec(withheld.stdout)[0]);
  write(root, { "gatespike.yaml": ordersConfig(settings(setAside)) });
  const { code, gate, replays } = await run(root);
  expect([code, gate("status").recall]).toEqual([0, 1]);
  expect(replays.flatMap(({ blockers }) => blockers.map(({ field }) => field))).not.toContain(
    "note",
  );
});

test("every report names the check, and probe and replay drop its warning too", async () => {
  const root = project([line]);
  const { stdout, report, out, replays } = await run(root, ["--verbose"]);
  expect(report.setAside).toEqual([{ validator: "checks", ...line }]);
  for (const text of [
    stdout,
    ...["report.md", "report.html", "junit.xml"].map((name) => read(out, name)),
  ])
    expect(text).toContain("EMPTY on note, of checks: One ");
  expect(read(out, "report.html")).not.toContain("<old>");
  expect((await gatespike(root, ["verify", out])).code).toBe(0);
  for (const args of [
    ["probe", "status"],
    ["replay", replays[0].defect],
  ])
    expect((await gatespike(root, args)).stdout).toMatch(/^hit:/m);
});

test.each([
  ["another field", { field: "id" }],
  ["another message", { message: "^other" }],
])("a line for %s drops nothing", async (_name, part) => {
  expect((await run(project([{ ...line, ...part }]))).code).toBe(3);
});

test("a control that is rejected still withholds, and is told no lines", async () => {
  for (const setAside of [undefined, [line]]) {
    const { code, stdout } = await run(project(setAside, { ...standing, severity: "error" }));
    expect([code, stdout.includes("setAside:")]).toEqual([3, false]);
  }
});

test.each([
  [{ code: "EMPTY", reason: "old" }, "EMPTY"],
  [line, { code: "EMPTY", field: "note" }],
  [{ ...line, field: "status" }, "EMPTY"],
])("no gate may expect %j", async (aside, expected) => {
  const gates = [statusGate({}, { expect: expected })];
  const { code, stderr } = await run(project([aside], standing, { gates }));
  expect([code, stderr]).toEqual([2, expect.stringContaining("no gate may expect it")]);
});
