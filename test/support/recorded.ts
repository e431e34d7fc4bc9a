// Plans and answers as plain data, for tests of what follows from them.
import { callKey, pairKey } from "../../src/plan/calls.js";
import { Answers } from "../../src/results/answers.js";

const evidence = { offTarget: [], blockers: [] };
export const hit = { outcome: "hit", accepted: false, ...evidence };
export const silent = { outcome: "miss", reason: "silent", accepted: true, ...evidence };
export const failed = (reason = "crash", detail = undefined) => ({
  outcome: "error",
  reason,
  accepted: false,
  ...evidence,
  detail,
});
export const prevented = (constraint = "pkey") => ({
  outcome: "prevented",
  constraint,
  accepted: false,
  ...evidence,
});
/** A miss that other checks rejected. */
export const stopped = (...blockers) => ({
  outcome: "miss",
  reason: "off-target",
  accepted: false,
  offTarget: blockers.map(({ code }) => code),
  blockers,
});

export const defectAt = (site) => ({ id: `d${site}`, site, file: "t.csv", row: site });

/** An arm with an instance for each list of sites. The seeds are `${id}0`, `${id}1` and so on. */
export const armOf = (id, count, ...instances) => ({
  id,
  density: count / 100,
  count,
  instances: instances.map((sites, index) => ({
    id: String(index),
    seed: `${id}${index}`,
    defects: sites.map((site) => `d${site}`),
  })),
});

export const upTo = (last) => Array.from({ length: last }, (_, at) => at + 1);

/** A gate on 100 sites, of which it draws the first `count`. */
export const gateOf = (count, more = {}) => ({
  id: "g",
  corpus: "c",
  validator: "v",
  corruptor: "missing-value",
  file: "t.csv",
  expect: "EMPTY",
  attributed: true,
  floor: 0.5,
  policy: "overall",
  edition: 2,
  sites: 100,
  fields: [],
  touchedFields: [],
  traits: [],
  defects: upTo(count).map(defectAt),
  arms: [armOf("a", count, upTo(count))],
  ...more,
});

/** `byCall` has a judgement, or the rest of an entry, under "kind:id" or "kind:id:gate". */
export function answersOf(byCall, ...others) {
  const entries = Object.entries(byCall).map(([key, answer]) => {
    const [kind, id, gate = "g"] = key.split(":");
    const job = callKey({ kind, id, gate });
    return "outcome" in answer ? { job, judgement: answer } : { job, ...answer };
  });
  return new Answers([{ control: pairKey(gateOf(0)) }, ...entries, ...others]);
}

/** The same answers to the replays of d1, d2 and so on, and to their repeats. */
export const replays = (...judgements) =>
  Object.fromEntries(
    judgements.flatMap((judgement, at) => [
      [`replay:d${at + 1}`, judgement],
      [`again:d${at + 1}`, judgement],
    ]),
  );

export const times = (count, value) => Array(count).fill(value);
