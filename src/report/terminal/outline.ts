import { counted, percent, thousands, visible } from "../../base/text.js";
import type { Outline } from "../../plan/outline.js";
import { requested } from "../words/figures.js";
import { paint, type Style } from "./text.js";

type Gate = Outline["gates"][number];

function armLine(arm: Gate["arms"][number]): string {
  const head = `  ${requested(arm.requestedDensity).padStart(7)}  `;
  if (arm.refusal !== undefined) return `${head}refused: ${arm.refusal}`;
  const limited = arm.replayed < arm.injected ? ` of ${thousands(arm.injected)} (replayLimit)` : "";
  const dose = arm.doseRefusal ? `; ${arm.doseRefusal}` : "";
  return `${head}count ${thousands(arm.count)}, realised ${percent(arm.realisedDensity)}, replays ${thousands(arm.replayed)}${limited}${dose}`;
}

function gateLines(gate: Gate, style: Style): string[] {
  const work = gate.refusal ? `unmeasured: ${gate.refusal}` : counted(gate.calls, "call");
  const decoys = gate.decoys ? `, ${counted(gate.decoys, "decoy")}` : "";
  const what = visible(`${gate.corruptor} in ${gate.file}, ${counted(gate.sites, "site")}${decoys}, ${work}`);
  return [`${paint(style, "bold", visible(gate.id))}  ${what}`, ...gate.arms.map(armLine)];
}

export function renderOutline({ gates, calls, controls }: Outline, style: Style): string {
  const total = `${counted(calls, "validator call")} with one job, ${controls} of them controls. No validator was called.`;
  return `${[...gates.flatMap((gate) => gateLines(gate, style)), "", total].join("\n")}\n`;
}
