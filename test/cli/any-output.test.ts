import { expect, test } from "vitest";
import { ordersCsv, ordersProject, statusGate } from "../support/orders.js";
import { gatespike, read, run } from "../support/project.js";

const chatty = `echo "$(date) session is $(basename "$(mktemp -u)") for $1"
grep -n ,, "$1/orders.csv" | sed 's/:.*/ has no status/; s/^/line /' | grep . >&2 && exit 1
echo "all good"`;
const checksum = 'cmp -s "$1/orders.csv" data/orders.csv || { echo "checksum differs"; exit 1; }';
const project = (script, expected, output = "text", gate = {}) =>
  ordersProject(
    {
      densities: [0.25],
      instances: 1,
      validators: { checks: { command: "sh check.sh {corpus}", output } },
      gates: [statusGate(gate, { expect: expected })],
    },
    { "check.sh": script, "data/orders.csv": ordersCsv(9) },
  );
const findings = ({ gate }) =>
  gate("status")
    .findings.map(({ code }) => code)
    .filter((code) => code !== "thin-evidence");

test("plain sentences are read the same in any job, shard and checkout", async () => {
  const [here, there] = [0, 1].map(() => project(chatty, { message: "has no status" }));
  const plain = await run(here, ["--jobs", "1"]);
  expect(plain.gate("status")).toMatchObject({ recall: 1, attributed: true, offTarget: {} });
  expect(plain.replays[0].blockers.map(({ code }) => code)).toEqual(["line # has no status"]);
  for (const index of [1, 2])
    await run(there, ["--jobs", "2", "--shard", `${index}/2`, "--out", `s${index}`]);
  await gatespike(there, ["merge", "s1", "s2", "--out", "merged"]);
  for (const name of ["report.json", "replays.jsonl"])
    expect(read(there, "merged", name)).toBe(read(plain.out, name));
  expect((await gatespike(here, ["probe", "status"])).stdout).toMatch(/^hit:/m);
});

test("a message that does not come is off-target", async () => {
  const { gate } = await run(project(chatty, { message: "duplicate" }));
  expect(gate("status").misses["off-target"]).toBe(2);
});

const unattributed = [
  [{ any: true }, "text"],
  [{ message: "." }, "text"],
  [undefined, "exit-code"],
];

test.each(unattributed)(
  "under %j and %s, a checksum blocks and a real check passes",
  async (expected, output) => {
    const blocked = await run(project(checksum, expected, output));
    expect([blocked.code, findings(blocked)]).toEqual([1, ["unattributed", "fires-on-decoys"]]);
    const passed = await run(project(chatty, expected, output));
    expect([passed.code, findings(passed)]).toEqual([0, ["unattributed"]]);
  },
);

test("a real check that also insists on order and form passes", async () => {
  const strict = `grep -q '["\r]' "$1/orders.csv" && exit 1\ntail -n +2 "$1/orders.csv" | sort -c || exit 1\n${chatty}`;
  expect((await run(project(strict, undefined, "exit-code"))).code).toBe(0);
});

test("any complaint is no crash", async () => {
  const trips = 'grep -q ,, "$1/orders.csv" || exit 0\necho "odd row"; no-such-program; exit 1';
  expect((await run(project(trips, { any: true }))).gate("status").errors.crash).toBe(2);
});

test("mocha's count of failures is a rejection, and another code is a crash", async () => {
  const mocha = (code) =>
    `grep -q ,, "$1/orders.csv" || exit 0\nprintf '  2 failing\\n\\n  1) status:\\n     Error: empty\\n'; exit ${code}`;
  expect((await run(project(mocha(2), "status"))).gate("status").recall).toBe(1);
  expect((await run(project(mocha(3), "status"))).gate("status").errors.crash).toBe(2);
});

test.each([
  [{}, "needs a code"],
  [{ any: true, code: "X" }, "takes every complaint"],
])("expect: %j is refused", async (expected, words) => {
  const { code, stderr } = await run(project(chatty, expected));
  expect([code, stderr]).toEqual([2, expect.stringContaining(words)]);
});
