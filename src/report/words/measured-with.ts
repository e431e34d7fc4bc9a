// Says what each validator was, and whether the team's own command bore it out.

import { counted, shortened } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { GateReport, Report, ValidatorReport } from "../../results/schema.js";
import { replayCommand } from "./commands.js";
import { editWords } from "./defects.js";
import type { Note } from "./note.js";

export function toolWords({
  tool,
  version,
  runs,
  engine,
  spiked,
  packages = {},
}: ValidatorReport): string {
  if (runs !== undefined) return `${tool} ${shortened(runs, 200)}`;
  const others = Object.entries(packages).map(([name, number]) => `${name} ${number}`);
  const parts = [
    tool,
    version && ` ${version}`,
    engine && `, on ${engine}`,
    others.length > 0 && ` (${others.join(", ")})`,
    spiked && `, spiked ${spiked}`,
  ];
  return parts.filter(Boolean).join("");
}

export function confirmationWords(
  validator: ValidatorReport,
  { gates }: Report,
): string | undefined {
  if (validator.confirmWith === undefined) {
    return validator.runs === undefined
      ? "No real command confirmed it. A preset is a stand-in: name yours under `confirmWith`."
      : undefined;
  }
  const command = `\`${shortened(validator.confirmWith, 200)}\``;
  const all = gates
    .filter(isMeasured)
    .flatMap((gate) => (gate.validator === validator.id && gate.confirmation) || []);
  const agreed = all.reduce((sum, one) => sum + one.agreed, 0);
  if (validator.confirmed)
    return `Confirmed by ${command}, which decided the same on ${counted(agreed, "defect")}.`;
  const differing = all.filter(({ differences }) => differences).length;
  const silent = all.filter(({ confirmed }) => !confirmed).length - differing;
  const of = (count: number): string => `${count} of ${counted(all.length, "gate")}`;
  const reasons = [
    differing > 0 && `it decided otherwise for ${of(differing)}`,
    silent > 0 && `it confirmed nothing for ${of(silent)}`,
    all.length === 0 && "no gate was measured",
  ];
  return `Not confirmed by ${command}: ${reasons.filter(Boolean).join(", and ")}.`;
}

export function measuredWithNotes(report: Report): Note[] {
  const described = (report.validators ?? []).filter(({ tool }) => tool !== undefined);
  return described.map((validator) => {
    const options = Object.entries(validator.options ?? {}).map(
      ([name, value]) => `${name}: ${shortened(JSON.stringify(value), 120)}`,
    );
    const items = [
      validator.loading && `Data: ${validator.loading}.`,
      options.length > 0 && `Options: ${options.join(", ")}.`,
      confirmationWords(validator, report),
    ];
    return {
      label: described.length > 1 ? `Measured with (${validator.id})` : "Measured with",
      text: toolWords(validator),
      items: items.filter((item): item is string => !!item),
      tone: validator.confirmWith !== undefined && !validator.confirmed ? "warn" : undefined,
    };
  });
}

/** The defects on which the real command and its stand-in differ. */
export function differenceNotes(gate: GateReport): Note[] {
  const differences = isMeasured(gate) ? gate.confirmation?.differences : undefined;
  if (!differences?.[0]) return [];
  return [
    {
      label: "Decided otherwise",
      text: "",
      items: differences.map(
        (one) => `${one.defect}  ${editWords(one)}, ${one.real}ed by the real command`,
      ),
      command: `${replayCommand(differences[0].defect)} --keep spiked`,
    },
  ];
}
