// The checks that validators set aside: no gate may expect one, and the plan lists them for the reports.
import { SettingError } from "../base/errors.js";
import { compareText } from "../base/text.js";
import { pairOf } from "../config/load.js";
import type { Config, Expect, GateConfig } from "../config/schema.js";
import type { SetAside } from "../config/validator-schema.js";
import type { GatePlan, Plan } from "./schema.js";

/** One code may stand for several checks, as dbt's `not_null` does, so the field and the message tell them apart. */
export function setsAside(line: SetAside, expect: Expect, editedField: unknown): boolean {
  return (
    line.code === expect.code &&
    (line.field === undefined || line.field === (expect.field ?? editedField)) &&
    (line.message === undefined || line.message === expect.message)
  );
}

export function refuseSetAside(config: Config, gate: GateConfig, expect: Expect): void {
  const { validator } = pairOf(config, gate);
  const check = config.validators[validator]?.setAside?.find((line) =>
    setsAside(line, expect, gate.corruptor.field),
  );
  if (!check) return;
  throw new SettingError(
    ["expect"],
    `validator "${validator}" sets ${check.code} aside, so no gate may expect it. Remove this gate, or narrow that line of \`setAside\` with a field or a message.`,
  );
}

export function setAsideIn(config: Config, gates: readonly GatePlan[]): Plan["setAside"] {
  const used = [...new Set(gates.map(({ validator }) => validator))].sort(compareText);
  const checks = used.flatMap((validator) =>
    (config.validators[validator]?.setAside ?? []).map(({ code, field, message, reason }) => ({
      validator,
      code,
      field,
      // A pattern may quote what a validator says of a cell.
      message: config.redact ? undefined : message,
      reason,
    })),
  );
  return checks.length > 0 ? checks : undefined;
}
