// The library's guarded view of a report.
import type { ErrorCode } from "../base/error-codes.js";
import { GatespikeError, PublicGatespikeError } from "../base/errors.js";
import { suggestion } from "../base/nearest.js";
import { isMeasured } from "./gate.js";
import type {
  Finding,
  GateReport,
  MeasuredArm,
  MeasuredGate,
  RefusedArm,
  Report,
} from "./schema.js";

/** A figure was asked of a gate whose control did not pass. `code` is the refusal's. */
export class MeasurementWithheldError extends PublicGatespikeError {
  override name = "MeasurementWithheldError";
}

type Refusal = { code: ErrorCode; message: string };

function unmeasured(id: string, { code, message }: Refusal): GatespikeError {
  return new GatespikeError(code, `${id} has no figure (${code}). ${message}`);
}

const armFigures = ["recall", "hits", "replayed", "interval"] as const;
const gateFigures = [...armFigures, "exhaustive"] as const;

/** An arm. The figures of a refused one throw. */
export type ArmMeasurement = Pick<MeasuredArm, (typeof armFigures)[number]> &
  (MeasuredArm | RefusedArm);

/** A gate, with the keys that it has in report.json. The figures of a withheld, unmeasured or prevented one throw. */
export type GateMeasurement = WithoutArms<GateReport> &
  Pick<MeasuredGate, (typeof gateFigures)[number]> & {
    findings: Finding[];
    arms: ArmMeasurement[];
    arm(density: number): ArmMeasurement;
  };

type WithoutArms<Gate> = Gate extends unknown ? Omit<Gate, "arms"> : never;

/** A run's report, with guards: a figure is a number, or asking for it throws. It serialises as report.json. */
export type Measurement = Omit<Report, "gates"> & {
  gates: GateMeasurement[];
  gate(id: string): GateMeasurement;
  toJSON(): Report;
};

// The guards are not enumerable, so that printing, copying or comparing a measurement never throws.
function guarded<T>(
  data: object,
  hidden: Record<string, unknown>,
  figures: readonly string[],
  error?: () => Error,
): T {
  for (const [name, value] of Object.entries(hidden)) Object.defineProperty(data, name, { value });
  for (const name of error ? figures : []) {
    Object.defineProperty(data, name, {
      get: () => {
        throw error?.();
      },
    });
  }
  return data as T;
}

function guardArm(arm: MeasuredArm | RefusedArm): ArmMeasurement {
  return guarded(
    { ...arm },
    {},
    armFigures,
    arm.status === "refused" ? () => unmeasured(arm.id, arm.refusal) : undefined,
  );
}

function guardGate(gate: GateReport): GateMeasurement {
  const refuse = ({ code, message }: Refusal): Error =>
    gate.status === "withheld"
      ? new MeasurementWithheldError(code, `${gate.id} is withheld (${code}). ${message}`)
      : unmeasured(gate.id, { code, message });
  const arms = gate.status === "withheld" ? [] : (gate.arms ?? []).map(guardArm);
  const arm = (density: number): ArmMeasurement => {
    const found = arms.find(({ requestedDensity }) => requestedDensity === density);
    if (found) return found;
    if (!isMeasured(gate) && arms.length === 0) throw refuse(gate.refusal);
    const densities = arms.map(({ requestedDensity }) => requestedDensity).join(", ");
    throw new GatespikeError(
      "unknown-arm",
      `${gate.id} has no arm at density ${density}. It has: ${densities}.`,
    );
  };
  const findings = gate.status === "withheld" ? [] : gate.findings;
  return guarded(
    { ...gate, findings, arms },
    { arm },
    gateFigures,
    isMeasured(gate) ? undefined : () => refuse(gate.refusal),
  );
}

export function measurementOf(report: Report): Measurement {
  const gates = report.gates.map(guardGate);
  const gate = (id: string): GateMeasurement => {
    const found = gates.find((candidate) => candidate.id === id);
    if (found) return found;
    const ids = gates.map((candidate) => candidate.id);
    throw new GatespikeError(
      "unknown-gate",
      `this run has no gate "${id}". ${suggestion(id, ids)}`,
    );
  };
  return guarded({ ...report, gates }, { gate, toJSON: () => report }, []);
}
