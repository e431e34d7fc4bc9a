import { compareText, counted } from "../../base/text.js";
import { isMeasured } from "../../results/gate.js";
import type { Finding, GateReport, Report } from "../../results/schema.js";
import { blindHere } from "./figures.js";

export type Tone = "good" | "warn" | "bad" | "refused" | "plain";

/** So that no state is told by colour alone. */
export const marks: Record<Tone, string> = { good: "✓", warn: "!", bad: "✗", refused: "⊘", plain: "·" };

export const findingsOf = (gate: GateReport): Finding[] => (gate.status === "withheld" ? [] : gate.findings);

/** The findings which say that the figures may not be about the gate at all. They come before any figure. */
export function leadingFindings(gate: GateReport): Finding[] {
  const findings = findingsOf(gate);
  const blind = findings.findIndex(({ code }) => code === "gate-blind");
  return findings.filter(({ code }, at) => code === "corpus-not-read" || (code === "validator-errors" && at < blind));
}

export function toneOf(gate: GateReport): Tone {
  if (!isMeasured(gate)) return "refused";
  if (gate.blocking) return "bad";
  return gate.status === "not-sensitive" || gate.findings.some(({ code }) => code !== "unattributed") ? "warn" : "good";
}

function rank(gate: GateReport): number {
  if (findingsOf(gate).some(({ code }) => code === "corpus-not-read")) return 0;
  if (gate.status === "withheld") return 1;
  if (gate.blocking) return leadingFindings(gate).length > 0 ? 2 : 3;
  return toneOf(gate) === "warn" ? 4 : 5;
}

export function worstFirst(gates: readonly GateReport[]): GateReport[] {
  const recall = (gate: GateReport) => (isMeasured(gate) ? gate.recall : -1);
  return gates.toSorted((a, b) => rank(a) - rank(b) || recall(a) - recall(b) || compareText(a.id, b.id));
}

const findingTitles: Record<Finding["code"], string> = {
  "corpus-not-read": "the validator does not read the copy",
  "hidden-state": "the same defect got different answers",
  "gate-blind": blindHere,
  "policy-unmet": "its policy is not met",
  regressed: "worse than the baseline",
  "gate-removed": "gone since the baseline",
  "fires-on-decoys": "fires on harmless edits",
  "gate-leaks": "some defects got through",
  "validator-errors": "the validator ended in errors",
  tolerance: "tolerates single defects",
  "dose-accepted": "a dose was accepted",
  unattributed: "read by exit code, so a crash would count too",
  "waiver-expired": "its waiver has expired",
};

const refusalTitles = {
  "control-false-positive-rate-exceeded": "the validator complains with no defect injected",
  "control-failed": "the validator fails with no defect injected",
  "density-unrealisable": "no density gives a whole defect",
  "no-eligible-sites": "there is no place for its defect",
};

/** What there is to say about a gate, in a few words. */
export function gist(gate: GateReport): string {
  if (!isMeasured(gate)) return refusalTitles[gate.refusal.code];
  const leading = leadingFindings(gate);
  const told = gate.findings.filter((finding) => finding.blocking || !gate.blocking || leading.includes(finding));
  const waived = gate.waiver?.active ? [`waived through ${gate.waiver.until}`] : [];
  return [...told.map(({ code }) => findingTitles[code]), ...waived].join("; ");
}

export const verdictTones: Record<Report["verdict"], Tone> = { pass: "good", blocked: "bad", withheld: "refused" };

/** Why the verdict is what it is. */
export function verdictWords({ verdict, gates, findings = [], skippedGates = [] }: Report): string {
  const some = (count: number) => (gates.length === 1 ? "The gate" : `${count} of ${counted(gates.length, "gate")}`);
  const withheld = gates.filter(({ status }) => status === "withheld").length;
  const blocking = gates.filter((gate) => gate.blocking).length - withheld;
  const waived = gates.filter((gate) => isMeasured(gate) && gate.waiver?.active).length;
  const gone = findings.filter((finding) => finding.blocking).length;
  return [
    withheld > 0 && `${some(withheld)} failed the control, so no figure is given for ${withheld > 1 ? "them" : "it"}.`,
    blocking > 0 &&
      `${withheld > 0 ? `${blocking} more` : some(blocking)} ${blocking > 1 ? "block" : "blocks"} the run.`,
    gone > 0 && `${counted(gone, "gate")} of the baseline ${gone > 1 ? "are" : "is"} gone.`,
    verdict === "pass" && (gates.length > 1 ? `None of the ${gates.length} gates blocks.` : "The gate does not block."),
    waived > 0 && `${counted(waived, "gate")} ${waived > 1 ? "are" : "is"} under a waiver.`,
    skippedGates.length > 0 && `This is a partial run: ${counted(skippedGates.length, "gate")} skipped.`,
  ]
    .filter(Boolean)
    .join(" ");
}
