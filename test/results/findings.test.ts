import { describe, expect, test } from "vitest";
import { detectionLimit } from "../../src/results/detection-limit.js";
import { statusGate } from "../support/orders.js";
import { accept, catching, crash, reject, simulate, tolerating } from "../support/simulate.js";

const exhaustive = { densities: [1], instances: 1 };
const region = expect.objectContaining({ code: "blind-region", blocking: false });
const missing = reject({ code: "NO_FILE" });

test("a sound gate has no finding, and costs no look at a deleted file", async () => {
  const { codes, gate, calls } = await simulate(catching());
  expect([codes, gate.blocking, calls.includes("unread")]).toEqual([[], false, false]);
  expect([calls[0], calls.at(-1), calls.filter((kind) => kind === "again").length]).toEqual([
    "first",
    "last",
    5,
  ]);
});

test("gate-blind", async () => {
  const { gate } = await simulate(
    catching((row) => row <= 10),
    exhaustive,
  );
  const message =
    "Recall is 25%, below the floor of 50%: the gate is blind here. It caught 10 of 40 defects.";
  expect([gate.findings, gate.blocking]).toEqual([
    [{ code: "gate-blind", blocking: true, message }, region],
    true,
  ]);
});

describe("gate-leaks", () => {
  test("does not block", async () => {
    const { gate } = await simulate(
      catching((row) => row <= 22),
      exhaustive,
    );
    const message = "It caught 22 of 40 defects, and the rest got through.";
    expect([gate.findings, gate.blocking]).toEqual([
      [{ code: "gate-leaks", blocking: false, message }, region],
      false,
    ]);
  });

  test("names an arm below the floor, and says when the interval holds the floor", async () => {
    const settings = { densities: [0.05, 0.25], instances: 1 };
    const small = (await simulate(catching(), settings)).replays.slice(0, 2).map(({ row }) => row);
    const { finding, report } = await simulate(
      catching((row) => !small.includes(row)),
      { ...settings, floor: 0.6 },
    );
    expect(finding("gate-leaks").message).toMatch(
      /\. It is below the floor at density 5%\. The interval still holds the floor of 60%/,
    );
    expect(report.verdict).toBe("pass");
    const settled = await simulate(
      catching((row) => !small.includes(row)),
      { ...settings, floor: 0.1 },
    );
    expect(settled.finding("gate-leaks").message).not.toContain("interval");
  });

  test("names every arm below the floor", async () => {
    const settings = { densities: [0.025, 0.05, 1], instances: 1 };
    const small = (await simulate(catching(), settings)).replays.slice(0, 3).map(({ row }) => row);
    const { finding } = await simulate(
      catching((row) => !small.includes(row)),
      settings,
    );
    expect(finding("gate-leaks").message).toMatch(/below the floor at densities 2\.5%, 5%\.$/);
  });
});

describe("validator-errors", () => {
  const crashing = (rows, sees) => (view) =>
    rows.includes(view.empty[0])
      ? crash(view.empty[0] === 2 ? "timeout" : "crash")
      : catching(sees)(view);

  test("leads when errors are why recall is low", async () => {
    const { codes, gate } = await simulate((view) => (view.empty.length > 0 ? crash() : accept()));
    expect([codes, gate.recall]).toEqual([["validator-errors", "gate-blind"], 0]);
  });

  test("follows when they are not, with counts by reason", async () => {
    const blind = await simulate(
      crashing([2, 3, 4], (row) => row === 1),
      exhaustive,
    );
    expect(blind.codes).toEqual(["gate-blind", "validator-errors"]);
    const message =
      "3 of 40 replays ended in an error (2 crash, 1 timeout). An error is never a detection.";
    expect(blind.finding("validator-errors")).toEqual({
      code: "validator-errors",
      blocking: false,
      message,
    });
    expect((await simulate(crashing([3]), exhaustive)).codes).toEqual([
      "gate-leaks",
      "validator-errors",
    ]);
  });

  test("leads when hits and errors together would just reach the floor", async () => {
    const codesWith = async (hits) =>
      (
        await simulate(
          crashing([39, 40], (row) => row <= hits),
          exhaustive,
        )
      ).codes.slice(0, 2);
    expect([await codesWith(17), await codesWith(18), await codesWith(20)]).toEqual([
      ["gate-blind", "validator-errors"],
      ["validator-errors", "gate-blind"],
      ["gate-leaks", "validator-errors"],
    ]);
  });
});

test("hidden-state: the five lowest ids are replayed again, and another outcome blocks", async () => {
  const sound = await simulate(catching());
  const { id, row } = sound.plan.gates[0].defects[4];
  const flaky = (at) => (view) =>
    view.kind === "again" && view.empty[0] === at ? accept() : catching()(view);
  const { gate, report } = await simulate(flaky(row));
  expect([gate.status, report.verdict]).toEqual(["sensitive", "blocked"]);
  expect(gate.findings).toMatchObject([
    {
      code: "hidden-state",
      message: expect.stringContaining(
        `1 of 5 defects had another outcome in a fresh process (${id})`,
      ),
    },
  ]);
  expect((await simulate(flaky(sound.plan.gates[0].defects[5].row))).codes).toEqual([]);
  const always = await simulate((view) => (view.kind === "again" ? accept() : catching()(view)));
  const ids = sound.plan.gates[0].defects.slice(0, 5).map((defect) => defect.id);
  expect(always.finding("hidden-state").message).toContain(
    `(${ids.join(", ")}). The validator keeps state, or samples at random: its answers do not follow`,
  );
});

describe("corpus-not-read", () => {
  test("comes first when even a deleted file is met with silence", async () => {
    const { codes, finding } = await simulate(() => accept());
    expect([codes, finding("corpus-not-read").blocking]).toEqual([
      ["corpus-not-read", "gate-blind"],
      true,
    ]);
    expect(finding("corpus-not-read").message).toMatch(
      /even with orders\.csv deleted.* use `path: \.`/,
    );
  });

  test("is not raised when a decoy drew an answer", async () => {
    const gates = [
      statusGate(
        { ...exhaustive, decoys: [{ use: "line-ends" }] },
        { use: "duplicate-key", field: "id" },
      ),
    ];
    const { codes } = await simulate(
      ({ kind }) => (kind === "decoy" ? accept({ code: "W" }) : accept()),
      { gates },
    );
    expect(codes).toEqual(["gate-blind"]);
  });

  test.each([
    ["misses the file", ({ rows }) => (rows ? accept() : missing)],
    ["crashes without it", ({ rows }) => (rows ? accept() : crash())],
    [
      "spoke in replays alone",
      ({ kind }) => (kind === "replay" ? accept({ code: "OTHER" }) : accept()),
    ],
    [
      "spoke once",
      ({ kind, empty }) =>
        kind === "dose" && empty.length > 4 ? accept({ code: "OTHER" }) : accept(),
    ],
  ])("is not raised for a validator that %s", async (_, validator) => {
    expect((await simulate(validator)).codes).toEqual(["gate-blind"]);
  });
});

describe("doses", () => {
  test("tolerance: single defects pass and doses are caught, which never enters recall", async () => {
    const { codes, gate } = await simulate(tolerating(0.1), { replayLimit: 3 });
    expect([codes, gate.recall, gate.arms.map(({ dosed }) => dosed.caught)]).toEqual([
      ["gate-blind", "tolerance"],
      0,
      [0, 2],
    ]);
    expect(gate.findings[1].message).toMatch(
      /10 together were caught: .* If a tolerance is meant, set `policy: dosed`, which judges it on many defects at once\.$/,
    );
  });

  test("no tolerance is claimed of a check that catches other defects alone", async () => {
    const settings = { densities: [0.05, 1], instances: 1 };
    const small = (await simulate(catching(), settings)).replays.slice(0, 2).map(({ row }) => row);
    const validator = (view) =>
      catching((row) => view.kind === "dose" || !small.includes(row))(view);
    expect((await simulate(validator, settings)).codes).toEqual(["gate-leaks"]);
  });

  test("no tolerance is claimed when a defect that was not replayed may be what was caught", async () => {
    const { codes, gate } = await simulate(
      catching((row) => row % 4 === 0),
      { densities: [0.5], instances: 8, replayLimit: 2 },
    );
    expect(gate.arms[0].instances.some(({ hits }) => hits === 0)).toBe(true);
    expect(codes).not.toContain("tolerance");
  });

  test("dose-accepted: a dose passes although one of its defects was caught alone", async () => {
    const wrapping = (answer) => (view) => (view.empty.length === 10 ? answer : catching()(view));
    const { codes, report, gate } = await simulate(wrapping(accept()));
    expect(gate.findings[0].message).toMatch(
      /^10 defects together were accepted at density 25%, although/,
    );
    const oneSeen = (view) =>
      view.kind === "dose" ? accept() : catching((row) => row === 1)(view);
    expect((await simulate(oneSeen, exhaustive)).codes).toEqual(["gate-blind", "dose-accepted"]);
    expect([codes, report.verdict]).toEqual([["dose-accepted"], "pass"]);
    expect((await simulate(wrapping(crash()))).codes).toEqual([]);
  });

  test.each([99, 100])(
    "the detection limit brackets a tolerance of a tenth on %i rows",
    async (rows) => {
      const { gate } = await simulate(
        tolerating(0.1),
        { densities: [0.05, 0.1, 0.25], replayLimit: 1 },
        { rows },
      );
      expect(gate.detectionLimit).toEqual(
        rows === 99 ? { passedAt: 5 / 99, firesAt: 10 / 99 } : { passedAt: 0.1, firesAt: 0.25 },
      );
    },
  );

  test("there is no detection limit unless the highest doses were all caught", async () => {
    expect((await simulate(catching())).gate.detectionLimit).toEqual({ firesAt: 0.1 });
    const { gate } = await simulate((view) =>
      view.empty.length === 10 ? accept() : catching()(view),
    );
    expect(gate).not.toHaveProperty("detectionLimit");
    const arms = [
      { realisedDensity: 0.5, dosed: { runs: 1, caught: 1 } },
      { realisedDensity: 1, dosed: { refusal: {} } },
    ];
    expect(detectionLimit(arms)).toStrictEqual({ firesAt: 0.5 });
  });
});

test("unattributed: an exit-code gate says that a crash would count too", async () => {
  const validators = { checks: { command: ["node", "{corpus}"], output: "exit-code" } };
  const validator = ({ empty }) => (empty.length > 0 ? reject({ code: "rejected" }) : accept());
  const { gate } = await simulate(validator, {
    validators,
    gates: [statusGate({}, { expect: undefined })],
  });
  expect(gate).toMatchObject({
    attributed: false,
    recall: 1,
    blocking: false,
    findings: [{ code: "unattributed" }],
  });
  expect(gate.findings[0].message).toContain("a crash would count too");
  const unmeasured = await simulate(validator, {
    validators,
    gates: [statusGate({ densities: [0.01] }, { expect: undefined })],
  });
  expect(unmeasured.codes).toEqual(["unattributed"]);
});

describe("decoys", () => {
  const gates = [
    statusGate({ decoys: [{ use: "quoted-value", field: "status" }, { use: "line-ends" }] }),
  ];
  const onQuotes = (answer) => (view) =>
    view.rows?.some(([, status]) => status.startsWith('"')) ? answer : catching()(view);

  test("never enter recall", async () => {
    const [plain, { gate, replays }] = [
      await simulate(catching()),
      await simulate(onQuotes(accept({ code: "W" })), { gates }),
    ];
    expect(gate).toEqual({ ...plain.gate, decoys: { replayed: expect.any(Number), fired: 0 } });
    expect(replays).toEqual(plain.replays);
  });

  test.each([reject({ code: "BAD" }), crash()])(
    "block when one is answered with %j",
    async (answer) => {
      const { gate, codes, report } = await simulate(onQuotes(answer), { gates });
      expect([gate.recall, gate.decoys.fired, codes, report.verdict]).toEqual([
        1,
        gate.decoys.replayed - 1,
        ["fires-on-decoys"],
        "blocked",
      ]);
      expect(gate.firedDecoys).toHaveLength(10);
      expect(gate.firedDecoys[0]).toMatchObject({
        use: "quoted-value",
        blockers: answer.blockers ?? [],
      });
      expect(gate.firedDecoys[0].error).toBe(answer.error);
    },
  );

  test("that fired are counted, and named by kind", async () => {
    const validator = (view) => (view.kind === "decoy" ? crash() : catching()(view));
    const { finding } = await simulate(validator, { gates, densities: [1] }, { rows: 3 });
    expect(finding("fires-on-decoys").message).toMatch(
      /^The validator did not accept 4 of 4 harmless edits \((quoted-value, line-ends|line-ends, quoted-value)\)\.$/,
    );
  });
});
