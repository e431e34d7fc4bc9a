// `npm run calls`: how many calls does a staged run make, and what does it still find?
// The plan, the loop, the screening and the results are the product's. The validators are functions in memory.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import seedrandom from "seedrandom";
import { checkConfig, loadConfig } from "../../dist/src/config/load.js";
import { Workspace } from "../../dist/src/data/workspace.js";
import { answerCall } from "../../dist/src/execute/call.js";
import { executePlan } from "../../dist/src/execute/execute-plan.js";
import { planRun } from "../../dist/src/plan/plan.js";
import { Project } from "../../dist/src/plan/project.js";
import { resultsOf } from "../../dist/src/results/results.js";

const [records, seeds] = [10_000, 100];
const random = seedrandom("orders");
const rare = new Set([412, 2750, 5003, 7777, 9120]);
const oneOf = (...values) => values[Math.floor(random() * values.length)];
const orders = Array.from({ length: records }, (_, index) => ({
  row: index + 1,
  channel: ["web", "app", "till"][index % 3],
  country: rare.has(index + 1) ? "XK" : oneOf("DE", "FR", "NL", "PL"),
}));

/** The file, and the order whose status starts at each offset. */
function ordersFile() {
  let text = "status,id,channel,country\n";
  const byOffset = new Map();
  for (const order of orders) {
    byOffset.set(text.length, order);
    text += `new,${order.row},${order.channel},${order.country}\n`;
  }
  return { text, byOffset };
}

const { text, byOffset } = ordersFile();
const naming = (found) => found.map(({ row }) => ({ code: "EMPTY", row }));
const reportOf = (plan, answers) => resultsOf(plan, answers, { today: "2020-01-01" }).report;

async function measure(project, seed, validator) {
  const planned = await planRun(project, { seed });
  let calls = 0;
  const ask = async ([edit]) => {
    calls++;
    const empty = edit.splices?.map(({ start }) => byOffset.get(start));
    if (!empty) return { rejected: true, blockers: [{ code: "NO_FILE" }] };
    const blockers = validator(empty.sort((a, b) => a.row - b.row));
    return { rejected: blockers.length > 0, blockers };
  };
  const nothing = async () => {};
  const executor = {
    controlFirst: nothing,
    controlLast: nothing,
    close: nothing,
    async answer(batch, record) {
      for (const call of batch)
        record(await answerCall(planned.gates.get(call.gate), call, false, ask));
    },
  };
  const answers = await executePlan(planned, { jobs: 1, remote: () => executor });
  return { calls, gate: reportOf(planned.plan, answers).gates[0] };
}

function line(work, measured, isMet) {
  if (!isMet) process.exitCode = 1;
  console.log(`${work}: ${measured}: ${isMet ? "met" : "MISSED"}`);
}

async function simulations(project) {
  const runsOf = async (count, validator) => {
    const runs = [];
    for (let seed = 0; seed < count; seed++)
      runs.push(await measure(project, String(seed), validator));
    return runs;
  };
  for (const [work, validator] of [
    ["a sound gate", naming],
    ["a sound gate that lists only 100 errors", (empty) => naming(empty.slice(0, 100))],
  ]) {
    const runs = await runsOf(10, validator);
    const most = Math.max(...runs.map(({ calls }) => calls));
    const accused = runs.filter(({ gate }) => gate.findings.length > 0).length;
    line(
      work,
      `at most ${most} calls, and a finding in ${accused} of 10 seeds`,
      most <= 25 && !accused,
    );
  }

  const leaky = await runsOf(seeds, (empty) =>
    naming(empty.filter(({ country }) => country !== "XK")),
  );
  const shown = leaky.filter(({ gate, calls }) => gate.leaks && calls <= 40);
  const traced = shown.filter(({ gate }) => gate.blindRegions[0]?.description.includes('"XK"'));
  const most = Math.max(...shown.map(({ calls }) => calls));
  line(
    "5 blind records in 10,000",
    `a leak in ${shown.length} of ${seeds} seeds, in at most ${most} calls, and its region in ${traced.length}`,
    shown.length >= 95,
  );

  const partial = await runsOf(seeds, (empty) =>
    empty.some(({ channel }) => channel !== "app") ? [{ code: "EMPTY" }] : [],
  );
  const blocked = partial.filter(({ gate }) => gate.blocking).length;
  line(
    "blind to a third, naming no rows",
    `blocked in ${blocked} of ${seeds} seeds`,
    blocked >= 95,
  );
}

/** The real example, with its real validator. */
async function shop(sampling) {
  const config = await loadConfig(join(import.meta.dirname, "../../corpora/shop/gatespike.yaml"));
  const planned = await planRun(new Project({ ...config, sampling }));
  const workspace = new Workspace();
  let calls = 0;
  const answers = await executePlan(planned, { jobs: 1, workspace, record: () => calls++ }).finally(
    () => workspace.remove(),
  );
  const verdicts = reportOf(planned.plan, answers).gates.map((gate) => [
    gate.status,
    gate.blocking,
    gate.blindRegions,
  ]);
  return { calls, verdicts: JSON.stringify(verdicts) };
}

const folder = mkdtempSync(join(tmpdir(), "gatespike-calls-"));
try {
  const [staged, fixed] = [await shop("staged"), await shop("fixed")];
  const isSame = staged.verdicts === fixed.verdicts;
  line(
    "corpora/shop",
    `${staged.calls} calls against ${fixed.calls}, with ${isSame ? "the same" : "other"} verdicts and regions`,
    isSame && staged.calls < fixed.calls / 3,
  );
  writeFileSync(join(folder, "orders.csv"), text);
  const config = checkConfig({
    source: join(folder, "gatespike.yaml"),
    version: 2,
    corpora: { orders: { path: "orders.csv" } },
    validators: { neverStarted: { command: [process.execPath, "{corpus}"] } },
    gates: [
      { id: "status", corruptor: { use: "missing-value", field: "status", expect: "EMPTY" } },
    ],
  });
  await simulations(new Project(config));
} finally {
  rmSync(folder, { recursive: true, force: true });
}
