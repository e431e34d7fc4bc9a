import { expect, test } from "vitest";
import { MeasurementWithheldError, measurementOf } from "../../src/results/measurement.js";

const refusal = (code) => ({ code, message: "Why." });
const figures = { recall: 0.5, hits: 1, replayed: 2, interval: [0.1, 0.9] };
const refused = {
  id: "g@0.01",
  status: "refused",
  requestedDensity: 0.01,
  refusal: refusal("density-unrealisable"),
};
const measured = { id: "g@0.1", status: "sensitive", requestedDensity: 0.1, ...figures };
const report = {
  verdict: "withheld",
  gates: [
    {
      id: "sound",
      status: "sensitive",
      ...figures,
      exhaustive: false,
      findings: [{}],
      arms: [refused, measured],
    },
    {
      id: "tiny",
      status: "unmeasured",
      refusal: refusal("density-unrealisable"),
      findings: [],
      arms: [refused],
    },
    { id: "none", status: "unmeasured", refusal: refusal("no-eligible-sites"), findings: [] },
    { id: "noisy", status: "withheld", refusal: refusal("control-failed") },
  ],
};
const gate = (id) => measurementOf(report).gate(id);
const fault = (code, message, name = "GatespikeError") =>
  expect.objectContaining({ name, code, message });

test("a measurement reads and serialises as its report", () => {
  expect([gate("sound"), gate("sound").arm(0.1)]).toEqual([report.gates[0], measured]);
  expect(measurementOf(report)).toMatchObject({ verdict: "withheld", gates: { length: 4 } });
  expect(JSON.stringify(measurementOf(report))).toBe(JSON.stringify(report));
  expect(gate("noisy")).toEqual({ ...report.gates[3], findings: [], arms: [] });
});

test("every figure of a withheld gate throws", () => {
  const withheld = fault(
    "control-failed",
    "noisy is withheld (control-failed). Why.",
    "MeasurementWithheldError",
  );
  for (const name of [...Object.keys(figures), "exhaustive"])
    expect(() => gate("noisy")[name]).toThrow(withheld);
  expect(() => gate("noisy").arm(0.1)).toThrow(MeasurementWithheldError);
});

test("so does a figure of an unmeasured gate or a refused arm", () => {
  const none = fault("no-eligible-sites", "none has no figure (no-eligible-sites). Why.");
  expect(() => gate("none").recall).toThrow(none);
  expect(() => gate("none").arm(0.1)).toThrow(none);
  for (const name of Object.keys(figures)) {
    expect(() => gate("sound").arm(0.01)[name]).toThrow(
      fault("density-unrealisable", "g@0.01 has no figure (density-unrealisable). Why."),
    );
  }
});

test("an unknown gate or arm is answered with those that there are", () => {
  expect(() => gate("soud")).toThrow(
    fault("unknown-gate", expect.stringContaining('no gate "soud". Did you mean "sound"?')),
  );
  expect(() => gate("sound").arm(1)).toThrow(
    fault("unknown-arm", "sound has no arm at density 1. It has: 0.01, 0.1."),
  );
  expect(() => gate("tiny").arm(1)).toThrow("It has: 0.01.");
});
