import { existsSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  checksWhere,
  ordersConfig,
  ordersCsv,
  ordersProject,
  statusGate,
  until,
} from "../support/orders.js";
import { folder, gatespike, read, run, runProcess, start, write } from "../support/project.js";

const sound = "! grep -q ',,' data/orders.csv";
const settings = (confirmWith, more = {}) => ({
  densities: [0.25],
  instances: 1,
  validators: { checks: { module: "./checks.mjs", confirmWith } },
  ...more,
});
const project = (confirmWith, files = {}, more = {}) =>
  ordersProject(settings(confirmWith, more), files);
const codes = (gate) => gate.findings.map(({ code }) => code);

describe.skipIf(process.platform === "win32")("confirmWith", () => {
  test("a command that agrees confirms the stand-in, and every report says so", async () => {
    const root = project(sound);
    const { code, report, gate, stdout, out } = await run(root);
    expect(code).toBe(0);
    expect(gate("status").confirmation).toEqual({
      confirmed: true,
      replayed: 3,
      agreed: 3,
      errors: 0,
    });
    expect(report.validators).toMatchObject([
      { id: "checks", tool: "module", runs: "./checks.mjs", confirmWith: sound, confirmed: true },
    ]);
    for (const text of [
      stdout,
      ...["report.md", "report.html", "junit.xml"].map((name) => read(out, name)),
    ])
      expect(text).toMatch(/Measured with[\s\S]*Confirmed by/);
    expect(read(root, "data/orders.csv")).toBe(ordersCsv());
  });

  test("a large project is announced, though the corpus is small", async () => {
    const root = project(sound, { "film.mp4": "" });
    truncateSync(join(root, "film.mp4"), 100e6);
    const { code, stderr } = await run(root, ["--jobs", "1"]);
    expect([code, stderr]).toEqual([
      0,
      expect.stringMatching(/The project that confirms checks is large: .* film\.mp4 \(100 MB\)/),
    ]);
  });

  test("a command that accepts a hit blocks, with the defect", async () => {
    const root = project("test -s data/orders.csv");
    const { code, gate, replays, stdout, out } = await run(root);
    expect([code, gate("status").recall, codes(gate("status"))]).toEqual([
      1,
      1,
      ["stand-in-differs"],
    ]);
    const [first] = replays.toSorted((a, b) => (a.defect < b.defect ? -1 : 1));
    expect(gate("status").confirmation.differences[0]).toMatchObject({
      defect: first.defect,
      row: first.row,
      standIn: "reject",
      real: "accept",
    });
    expect(stdout).toContain(`${first.defect}  orders.csv row ${first.row}`);
    expect((await gatespike(root, ["verify", out])).code).toBe(0);
  });

  test.each([1, 2])(
    "a miss that it rejects differs too, in shards and from the cache (version %i)",
    async (version) => {
      const root = project(
        `${sound} || exit 2`,
        { "checks.mjs": checksWhere("row % 2") },
        { version },
      );
      const { gate, out } = await run(root);
      const { agreed, differences } = gate("status").confirmation;
      expect([agreed, differences.map(({ real }) => real)]).toEqual([
        3,
        ["reject", "reject", "reject"],
      ]);
      for (const index of [1, 2]) await run(root, ["--shard", `${index}/2`, "--out", `s${index}`]);
      await gatespike(root, ["merge", "s1", "s2", "--out", "merged"]);
      for (const _time of [1, 2]) await run(root, ["--cache", "cache", "--out", "cached"]);
      for (const other of ["merged", "cached"])
        expect(read(root, other, "report.json")).toBe(read(out, "report.json"));
    },
  );

  test("a run that is killed while the command answers resumes to the same report", async () => {
    const root = project(
      `${sound} || { [ -z "$STALL" ] || { touch "$STALL"; sleep 1; }; exit 1; }`,
    );
    const stalled = join(folder(), "stalled");
    const { child, done } = start(root, ["run"], { STALL: stalled, TMPDIR: folder() });
    await until(() => existsSync(stalled));
    child.kill("SIGKILL");
    await done;
    const resumed = await runProcess(root, ["--resume"]);
    expect(resumed.stderr).toContain("Resuming after");
    expect(resumed.report).toEqual((await run(root, ["--out", "plain"])).report);
  });

  test("decisions are compared, so a defect that another check stopped agrees", async () => {
    const root = project(sound, {}, { gates: [statusGate({}, { expect: "OTHER" })] });
    const { gate } = await run(root);
    expect([gate("status").hits, gate("status").confirmation.confirmed]).toEqual([0, true]);
  });

  test.each([
    ["a checksum", "cmp -s data/orders.csv golden", { rejectsAnyChange: true }],
    ["a crash", `${sound} || { echo 'Segmentation fault'; exit 1; }`, { errors: 3 }],
    ["a signal", `${sound} || kill -9 $$`, { errors: 3 }],
  ])("%s confirms nothing", async (_name, command, expected) => {
    const { gate, report } = await run(project(command, { golden: ordersCsv() }));
    expect(gate("status").confirmation).toMatchObject({ confirmed: false, agreed: 0, ...expected });
    expect([codes(gate("status")), report.validators[0].confirmed]).toEqual([
      ["unconfirmed"],
      false,
    ]);
  });

  test("a command that rejects the control withholds, and one that is missing is exit 2", async () => {
    const { code, gate } = await run(project("echo no good; exit 1"));
    expect(code).toBe(3);
    expect(gate("status").refusal.message).toContain("The command under `confirmWith`");
    const missing = await run(project("no-such-program"));
    expect([missing.code, missing.stderr]).toEqual([2, expect.stringContaining("confirmWith")]);
  });

  test("it finds a one-file corpus in its place, from its own folder, and its script is part of the identity", async () => {
    const root = project(
      { command: ["sh", "real.sh", "{corpus}"], cwd: "ci", defects: 1 },
      {
        "ci/real.sh": `cmp "$1" ../data/orders.csv && ! grep -q ,, "$1" && touch ../data/left`,
        "checks.mjs": `import { readFileSync } from "node:fs";
          export default (file) => (readFileSync(file, "utf8").includes(",,") ? [{ code: "EMPTY" }] : []);`,
      },
      { corpora: { shop: { path: "data/orders.csv" } } },
    );
    const { gate, out } = await run(root);
    expect(gate("status").confirmation).toMatchObject({ confirmed: true, agreed: 1 });
    expect(() => read(root, "data/left")).toThrow();
    expect((await gatespike(root, ["check", out])).code).toBe(0);
    write(root, { "ci/real.sh": "true" });
    expect((await gatespike(root, ["check", out])).stderr).toContain('validator "checks" changed');
  });

  test("a copy that would lack the data is refused", async () => {
    const root = project({ command: sound, exclude: ["data"] });
    expect((await run(root)).stderr).toContain("would never see a defect");
    write(root, { "gatespike.yaml": ordersConfig(settings({ command: sound, project: "data" })) });
    expect((await run(root)).stderr).toContain("lies outside it");
  });
});
