// Applies a gate's waiver.
import type { GatePlan } from "../plan/schema.js";
import type { MeasuredGate } from "./schema.js";

/** The UTC date, as YYYY-MM-DD. */
export function dateOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

/** A waived gate is shown as ever, but does not block through its date. Only a measured gate can be waived. */
export function withWaiver(
  gate: MeasuredGate,
  waiver: GatePlan["waiver"],
  today: string,
): MeasuredGate {
  if (!waiver) return gate;
  const active = today <= waiver.until;
  if (active) return { ...gate, blocking: false, waiver: { ...waiver, active } };
  const message = `Its waiver ran out on ${waiver.until}, so the gate counts again.`;
  return {
    ...gate,
    findings: [...gate.findings, { code: "waiver-expired", blocking: false, message }],
    waiver: { ...waiver, active },
  };
}
