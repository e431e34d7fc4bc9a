import { doesNotMeasure } from "../../src/results/provenance.js";
import { reportSchema } from "../../src/results/schema.js";

// Made-up results, for the states and sizes that a real run would be slow to reach.

export const finding = (code, blocking, message = `The message of ${code}.`) => ({
  code,
  blocking,
  message,
});

const head = (id) => ({
  id,
  corpus: "shop",
  validator: "checks",
  corruptor: "missing-value",
  file: "orders.csv",
});

function figures(replays) {
  const hits = replays.filter(({ outcome }) => outcome === "hit").length;
  const recall = hits / replays.length;
  return { replayed: replays.length, hits, recall, interval: [recall * 0.8, 0.2 + recall * 0.8] };
}

/** A gate whose `size` defects are caught where `caught(row)` says so. `miss` is laid over the other replays. */
export function measured(id, { size = 30, caught = (_) => true, miss = {}, ...rest } = {}) {
  const densities = [0.05, 0.1, 0.25];
  const replays = Array.from({ length: size }, (_, at) => ({
    gate: id,
    arm: `${id}@${densities[at % 3]}`,
    instance: "0",
    defect: `d${String(at + 1).padStart(9, "0")}`,
    file: "orders.csv",
    row: at + 1,
    field: "status",
    before: `value-${at + 1}`,
    after: "",
    blockers: [],
    ...(caught(at + 1) ? { outcome: "hit" } : { outcome: "miss", reason: "silent", ...miss }),
  }));
  const status = ({ recall }) => (recall < 0.5 ? "not-sensitive" : "sensitive");
  const arms = densities.map((density) => {
    const own = figures(replays.filter(({ arm }) => arm === `${id}@${density}`));
    return {
      ...own,
      id: `${id}@${density}`,
      status: status(own),
      requestedDensity: density,
      realisedDensity: density + 0.001,
      count: own.replayed,
      injected: own.replayed,
      misses: own.replayed - own.hits,
      errors: 0,
      distinct: own,
      offTarget: {},
      dosed: { runs: 3, caught: 2 },
      instances: [{ id: "0", seed: "0", ...own }],
    };
  });
  const all = figures(replays);
  const blind = status(all) === "not-sensitive";
  const gate = {
    ...head(id),
    ...all,
    status: status(all),
    blocking: blind,
    attributed: true,
    floor: 0.5,
    policy: "overall",
    sites: size * 2,
    records: size,
    expect: "MISSING",
    exhaustive: false,
    findings: blind
      ? [finding("gate-blind", true, "Recall is below the floor: the gate is blind here.")]
      : [],
    offTarget: {},
    misses: { silent: size - all.hits, "off-target": 0, unenforced: 0 },
    errors: { crash: 0, timeout: 0, "unreadable-output": 0 },
    arms,
    ...rest,
  };
  return { gate, replays };
}

export const blind = (id, rest = {}) => measured(id, { caught: (row) => row <= 9, ...rest });

export function withheld(
  id,
  blockers = [{ code: "STALE", file: "orders.csv", row: 12, message: "too old" }],
) {
  const refusal = {
    code: "control-false-positive-rate-exceeded",
    message: "The control fired.",
    blockers,
  };
  return { gate: { ...head(id), status: "withheld", blocking: true, refusal }, replays: [] };
}

export function unmeasured(id) {
  const refusal = { code: "no-eligible-sites", message: "No record has a value there." };
  const planned = { attributed: true, floor: 0.5, policy: "overall", sites: 0, findings: [] };
  return {
    gate: { ...head(id), ...planned, status: "unmeasured", blocking: true, refusal },
    replays: [],
  };
}

export function resultsOf(parts, rest = {}) {
  const gates = parts.map(({ gate }) => gate);
  const blocked = gates.some(({ blocking }) => blocking) ? "blocked" : "pass";
  const report = reportSchema.parse({
    format: 1,
    seed: "0",
    verdict: gates.some(({ status }) => status === "withheld") ? "withheld" : blocked,
    corpora: [
      {
        id: "shop",
        digest: "sha256:00",
        validationClass: "synthetic",
        corpusIdentity: "synthetic",
      },
    ],
    doesNotMeasure,
    gates,
    coverage: [],
    ...rest,
  });
  return { report, replays: parts.flatMap(({ replays }) => replays) };
}

export const hostile =
  '</script><img src=x onerror="alert(1)"> ]]> | `tick` [link](https://example.org) @team **bold** &amp; \u001b[2J\u0000\u0007\u009b\u202e\ud800\uffff\r\n# heading';

/** Results with `text` in every place that a user or a validator can write to. */
export function resultsSaying(text) {
  const blocker = { code: text, message: text, file: text, field: text, row: 1 };
  const names = { corpus: text, validator: text, corruptor: text, file: text };
  const tally = { replayed: 1, hits: 0 };
  const gate = blind(`a${text}`, {
    ...names,
    expect: text,
    miss: {
      reason: "off-target",
      before: text,
      after: `~${text}`,
      file: text,
      field: text,
      blockers: [blocker],
    },
    misses: { silent: 0, "off-target": 21, unenforced: 0 },
    offTarget: { [text]: 21 },
    findings: [finding("gate-blind", true, text)],
    blindRegions: [{ kind: "value", description: text, inside: tally, outside: tally }],
    waiver: { reason: text, until: "2020-01-01", active: false },
    decoys: { replayed: 1, fired: 1 },
    firedDecoys: [
      { use: text, decoy: "d1", file: text, before: text, after: text, blockers: [blocker] },
    ],
  });
  return resultsOf([gate, withheld(`b${text}`, [blocker])], {
    seed: text,
    skippedGates: [text],
    validators: ["a", "b"].map((name) => ({
      id: name + text,
      checks: { total: 2, measured: 1, unmeasured: [{ name: text, reason: text }] },
    })),
    corpora: [
      {
        id: text,
        digest: text,
        sourceUrl: text,
        validationClass: "held-out",
        corpusIdentity: "held-out",
      },
    ],
    coverage: [
      {
        corpus: text,
        untouchedFiles: [text],
        files: [{ file: text, touchedFields: [text], untouchedFields: [text] }],
      },
    ],
    baseline: [
      {
        gate: `a${text}`,
        change: "regressed",
        message: text,
        defects: [{ defect: "d", file: text, was: "hit", now: "miss" }],
      },
      { gate: `c${text}`, change: "retired", message: text },
    ],
    findings: [{ ...finding("gate-removed", true, text), gate: `d${text}` }],
  });
}

/** 50 gates and 100,000 replays, most of them misses. */
export function largeResults(miss = {}) {
  const gate = (_, at) =>
    measured(`gate-${at}`, { size: 2000, caught: (row) => row <= at * 8, miss });
  return resultsOf(Array.from({ length: 50 }, gate));
}

/** 1,000 gates in 40 tables, of which three block and ten warn. */
export function manyGates() {
  const gate = (_, at) => {
    const file = `table-${at % 40}.csv`;
    if (at % 400 === 39) return blind(`gate-${at}`, { file });
    const findings = at % 100 === 7 ? [finding("thin-evidence", false)] : [];
    return measured(`gate-${at}`, { file, findings });
  };
  return resultsOf(Array.from({ length: 1000 }, gate));
}
