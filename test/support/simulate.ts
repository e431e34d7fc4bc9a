import { join } from "node:path";
import { loadConfig } from "../../src/config/load.js";
import { spliced } from "../../src/data/backends/files/splice.js";
import { openTable } from "../../src/data/formats/open.js";
import { answerCall } from "../../src/execute/call.js";
import { executePlan } from "../../src/execute/execute-plan.js";
import { fingerprintOf } from "../../src/plan/fingerprint.js";
import { planRun } from "../../src/plan/plan.js";
import { Project } from "../../src/plan/project.js";
import { formerHitsOf, planLapses } from "../../src/results/baseline/outcomes.js";
import { controlRefusal } from "../../src/results/control.js";
import { asBaseline, resultsAt } from "../../src/results/run-record.js";
import { ordersCsv, ordersProject } from "./orders.js";

export const accept = (...blockers) => ({ rejected: false, blockers });
export const reject = (...blockers) => ({ rejected: true, blockers });
export const crash = (error = "crash") => ({ error, detail: "boom" });

/** A validator that catches an empty status in the records for which `sees` holds. */
export const catching =
  (sees = () => true) =>
  ({ rows, empty }) => {
    if (!rows) return reject({ code: "NO_FILE" });
    const found = empty.filter(sees).map((row) => ({ code: "EMPTY", row }));
    return found.length > 0 ? reject(...found) : accept();
  };

/** A validator that lets this share of the statuses be empty. */
export const tolerating = (share) => (view) =>
  view.rows && view.empty.length / view.rows.length <= share ? accept() : catching()(view);

/** The files and the gate of a user's corruptor for which every record is a site. `inject` is source text. */
export const ownCorruptor = (inject) => ({
  "own.mjs": `export default { name: "own", expect: "EMPTY", prepare: () => ({ isSite: () => true, inject: ${inject} }) };`,
});
export const ownGate = { id: "own", corruptor: { use: "./own.mjs", file: "orders.csv" } };

export async function planned(settings = {}, { rows = 40, files = {}, ...selection } = {}) {
  const root = ordersProject(settings, { "data/orders.csv": ordersCsv(rows), ...files });
  return planRun(new Project(await loadConfig(join(root, "gatespike.yaml"))), selection);
}

function viewOf(original, edits) {
  const [edit] = edits;
  if (edit && "deleted" in edit) return { empty: [] };
  const lines = spliced(original, edit?.splices ?? [])
    .toString()
    .trimEnd()
    .split("\n")
    .slice(1);
  const rows = lines.map((line) => line.split(","));
  return { rows, empty: rows.flatMap((cells, index) => (cells[1] === "" ? index + 1 : [])) };
}

/**
 * A whole measurement of the orders, with the real plan, loop and results, and the validator as a function in memory.
 * It gets `{ rows, empty, kind, gate }`, where `kind` is the call's, or "first" or "last" for a control.
 */
export async function simulate(
  validator,
  settings = {},
  { today = "2026-06-15", baseline, ...options } = {},
) {
  const run = await planned(settings, { ...options, formerHits: formerHitsOf(baseline?.outcomes) });
  const { plan } = run;
  const corpus = (await run.project.dataset("shop")).onDisk;
  const calls = [];
  const call = async (kind, edits, gate) => {
    calls.push(kind);
    return validator({ ...viewOf(corpus.bytes("orders.csv"), edits), kind, gate });
  };
  const executor = {
    controlFirst: async () => controlRefusal(await call("first", []), "first", plan.redact),
    controlLast: async () => controlRefusal(await call("last", []), "last", plan.redact),
    async answer(jobs, record) {
      for (const job of jobs) {
        record(
          await answerCall(run.gates.get(job.gate), job, plan.redact, (edits) =>
            call(job.kind, edits, job.gate),
          ),
        );
      }
    },
    close: async () => {},
  };
  const { corpora } = await fingerprintOf(run);
  planLapses(plan, corpora, baseline?.outcomes);
  const answers = await executePlan(run, { jobs: 1, remote: () => executor });
  const record = { fingerprint: { corpora }, plan, answers, baseline: baseline?.outcomes };
  const outcomes = asBaseline(record);
  const { report, replays } = resultsAt(record, new Date(today));
  const [gate] = report.gates;
  const finding = (code) => gate.findings.find((found) => found.code === code);
  return {
    plan,
    answers,
    outcomes,
    report,
    replays,
    gate,
    calls,
    finding,
    codes: gate.findings?.map(({ code }) => code),
  };
}

/** A table of these files, read from memory. */
export const tableOf = (files, name = Object.keys(files)[0]) =>
  openTable(
    { root: ".", files: Object.keys(files), bytes: (file) => Buffer.from(files[file]) },
    name,
    {},
  );
