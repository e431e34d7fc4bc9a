// Prints what a run would do, for `gatespike plan`.
import { counted, percent, requested, tableWords, thousands, visible } from "../../base/text.js";
import type { Outline } from "../../plan/outline.js";
import { paint, type Style } from "./text.js";

type Gate = Outline["gates"][number];

function armLine(arm: Gate["arms"][number]): string {
  const head = `  ${requested(arm.requestedDensity).padStart(7)}  `;
  if (arm.refusal !== undefined) return `${head}refused: ${arm.refusal}`;
  const limited = arm.replayed < arm.injected ? ` of ${thousands(arm.injected)} (replayLimit)` : "";
  const dose = arm.doseRefusal ? `; ${arm.doseRefusal}` : "";
  return `${head}count ${thousands(arm.count)}, actual ${percent(arm.realisedDensity)}, replays ${thousands(arm.replayed)}${limited}${dose}`;
}

function callWords(
  { calls, callsIfSound = calls }: Pick<Gate, "calls" | "callsIfSound">,
  noun: string,
): string {
  if (callsIfSound === calls) return counted(calls, noun);
  return `${counted(callsIfSound, noun)} if sound (${thousands(calls)} through every stage)`;
}

function gateLines(gate: Gate, style: Style): string[] {
  const work = gate.refusal ? `unmeasured: ${gate.refusal}` : callWords(gate, "call");
  const decoys = gate.decoys ? `, ${counted(gate.decoys, "decoy")}` : "";
  const what = visible(
    `${gate.corruptor} in ${tableWords(gate.file)}, ${counted(gate.sites, "site")}${decoys}, ${work}`,
  );
  return [`${paint(style, "bold", visible(gate.id))}  ${what}`, ...gate.arms.map(armLine)];
}

export function renderOutline(outline: Outline, style: Style): string {
  const { gates, controls } = outline;
  const total = `${callWords(outline, "validator call")} with one job, ${controls} of them controls. No validator was called.`;
  return `${[...gates.flatMap((gate) => gateLines(gate, style)), "", total].join("\n")}\n`;
}
