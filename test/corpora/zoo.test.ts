import { beforeAll, expect, it } from "vitest";
import { example } from "../support/examples.js";
import { read, run, write } from "../support/project.js";

const blind = { blocking: true, recall: 0, findings: [{ code: "gate-blind" }] };
const signs = {
  "first-rows": { blocking: true, blindRegions: [{ kind: "position", inside: { hits: 0 } }] },
  "exit-zero": { ...blind, misses: { unenforced: 4 } },
  "exit-count": {
    recall: 1,
    findings: [{ code: "dose-accepted" }],
    arms: [{ count: 256, dosed: { runs: 1, caught: 0 } }],
  },
  "february-30": blind,
  "null-comparison": blind,
  "nan-range": blind,
  "column-gone": blind,
  "empty-table": blind,
  "every-row": {
    ...blind,
    findings: [{ code: "gate-blind" }, { code: "tolerance" }],
    detectionLimit: { passedAt: 0.5, firesAt: 1 },
  },
};

let zoo: Awaited<ReturnType<typeof run>>;
beforeAll(async () => {
  const project = example("zoo");
  // Replays cost processes, and four a gate show as much as ten. The doses stay whole.
  write(project, {
    "gatespike.yaml": read(project, "gatespike.yaml").replace(
      /^replayLimit: 10$/m,
      "replayLimit: 4",
    ),
  });
  zoo = await run(project);
});

it("is blocked, and has no gate that is not tested here", () => {
  const ids = Object.keys(signs).flatMap((name) => [`${name}-blind`, `${name}-sound`]);
  expect([zoo.code, zoo.report.gates.map(({ id }) => id)]).toEqual([1, ids.sort()]);
});

it.each(Object.entries(signs))("%s: names the blind gate, and passes its twin", (name, sign) => {
  expect(zoo.gate(`${name}-blind`)).toMatchObject(sign);
  expect(zoo.gate(`${name}-sound`)).toMatchObject({
    status: "sensitive",
    blocking: false,
    recall: 1,
    findings: [],
  });
});
