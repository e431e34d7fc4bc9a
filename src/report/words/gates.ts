// Ranks the gates, and sums up each one and the verdict.
import { groupsBy } from "../../base/grouped.js";
import { compareText, counted } from "../../base/text.js";
import { latestVersion, versionDefaults } from "../../config/versions.js";
import { takesAnyComplaint } from "../../results/findings.js";
import { isMeasured } from "../../results/gate.js";
import type { Finding, GateReport, Report } from "../../results/schema.js";
import { checkSentences } from "./checks.js";
import { blindHere } from "./figures.js";

export type Tone = "good" | "warn" | "bad" | "refused" | "plain";

/** So that no state is told by colour alone. */
export const marks: Record<Tone, string> = {
  good: "✓",
  warn: "!",
  bad: "✗",
  refused: "⊘",
  plain: "·",
};

export const findingsOf = (gate: GateReport): Finding[] =>
  gate.status === "withheld" ? [] : gate.findings;

/** The findings which say that the figures may not be about the gate at all. They come before any figure. */
export function leadingFindings(gate: GateReport): Finding[] {
  const findings = findingsOf(gate);
  const blind = findings.findIndex(({ code }) => code === "gate-blind");
  return findings.filter(
    ({ code }, at) =>
      code === "corpus-not-read" ||
      code === "stand-in-differs" ||
      (code === "validator-errors" && at < blind),
  );
}

export function toneOf(gate: GateReport): Tone {
  if (gate.status === "prevented") return gate.blocking ? "bad" : "plain";
  if (!isMeasured(gate)) return "refused";
  if (gate.blocking) return "bad";
  if (gate.status === "not-sensitive") return "warn";
  return gate.findings.some(({ code }) => code !== "unattributed") ? "warn" : "good";
}

function rank(gate: GateReport): number {
  if (findingsOf(gate).some(({ code }) => code === "corpus-not-read")) return 0;
  if (gate.status === "withheld") return 1;
  if (gate.blocking) return leadingFindings(gate).length > 0 ? 2 : 3;
  return toneOf(gate) === "warn" ? 4 : 5;
}

export function worstFirst(gates: readonly GateReport[]): GateReport[] {
  const recall = (gate: GateReport) => (isMeasured(gate) ? gate.recall : -1);
  return gates.toSorted(
    (a, b) => rank(a) - rank(b) || recall(a) - recall(b) || compareText(a.id, b.id),
  );
}

/** A table is named with its corpus where there are several. */
export function gatesByTable(gates: readonly GateReport[]): Map<string, GateReport[]> {
  const hasSeveral = new Set(gates.map(({ corpus }) => corpus)).size > 1;
  return groupsBy(gates, ({ corpus, file }) => {
    if (file === ".") return corpus;
    return hasSeveral ? `${file} of ${corpus}` : file;
  });
}

export const findingTitles: Record<Finding["code"], string> = {
  "corpus-not-read": "the validator does not read this file in the copy",
  "hidden-state": "the same defect got different answers",
  "gate-blind": blindHere,
  "policy-unmet": "its policy is not met",
  regressed: "worse than the baseline",
  redefined: "defined otherwise than in the baseline",
  "not-compared": "the baseline has no figure for it",
  "gate-removed": "gone since the baseline",
  "fires-on-decoys": "fires on harmless edits",
  "stand-in-differs": "the real command decides otherwise",
  unconfirmed: "the real command confirmed nothing",
  "blind-region": "it has a blind region",
  "thin-evidence": "too few replays to show that it reaches the floor",
  "unmeasured-check": "a check has no gate",
  "gate-leaks": "some defects were not caught",
  "validator-errors": "the validator ended in errors",
  tolerance: "tolerates single defects",
  "dose-accepted": "many defects together were accepted",
  unattributed: "read by exit code, so a crash would count too",
  "other-engine": "measured on another engine than the project's",
  "stale-skip": "a skip names no check",
  "waiver-expired": "its waiver has expired",
};

const refusalTitles = {
  "control-false-positive-rate-exceeded": "the validator complains with no defect injected",
  "control-failed": "the validator fails with no defect injected",
  "density-unrealisable": "no density gives a whole defect",
  "no-eligible-sites": "there is no place for its defect",
  prevented: "the database refuses its defects",
};

function titleOf({ code, message }: Finding): string {
  return message === takesAnyComplaint ? "unattributed: any complaint counts" : findingTitles[code];
}

/** What there is to say about a gate, in a few words. */
export function gist(gate: GateReport): string {
  if (!isMeasured(gate)) return refusalTitles[gate.refusal.code];
  const leading = leadingFindings(gate);
  const told = gate.findings.filter(
    (finding) => finding.blocking || !gate.blocking || leading.includes(finding),
  );
  const waived = gate.waiver?.active ? [`waived through ${gate.waiver.until}`] : [];
  return [...told.map(titleOf), ...waived].join("; ");
}

export const verdictTones: Record<Report["verdict"], Tone> = {
  pass: "good",
  blocked: "bad",
  withheld: "refused",
};

/** Counts the findings that a pass let by, and that the latest version's defaults would not. */
function lenientWords(findings: readonly Finding[]): string[] {
  const counts = versionDefaults[latestVersion].blockOn.flatMap((code) => {
    const count = findings.filter((finding) => finding.code === code && !finding.blocking).length;
    return count > 0 ? `${count} ${code}` : [];
  });
  return counts.length > 0 ? [`Warnings: ${counts.join(", ")}.`] : [];
}

/** Why the verdict is what it is. */
export function verdictWords(report: Report): string {
  const { verdict, gates, findings = [], skippedGates = [] } = report;
  const some = (count: number) =>
    gates.length === 1 ? "The gate" : `${count} of ${counted(gates.length, "gate")}`;
  const withheld = gates.filter(({ status }) => status === "withheld").length;
  const blocking = gates.filter((gate) => gate.blocking).length - withheld;
  const waived = gates.filter((gate) => isMeasured(gate) && gate.waiver?.active).length;
  const gone = findings.filter(({ code }) => code === "gate-removed").length;
  const sentences: string[] = [];
  if (withheld > 0) {
    const have = withheld > 1 ? "have" : "has";
    sentences.push(`${some(withheld)} ${have} no figure, because the untouched data did not pass.`);
  }
  if (blocking > 0) {
    const which = withheld > 0 ? `${blocking} more` : some(blocking);
    sentences.push(`${which} ${blocking > 1 ? "block" : "blocks"} the run.`);
  }
  if (gone > 0) {
    sentences.push(`${counted(gone, "gate")} of the baseline ${gone > 1 ? "are" : "is"} gone.`);
  }
  if (verdict === "pass" && gates.length === 0) sentences.push("No gate has changed.");
  else if (verdict === "pass") {
    const isOne = gates.length <= 1;
    sentences.push(
      isOne ? "The gate does not block." : `None of the ${gates.length} gates blocks.`,
    );
  }
  sentences.push(...checkSentences(report));
  const prevented = gates.filter(({ status }) => status === "prevented").length;
  if (prevented > 0)
    sentences.push(`The database refused every defect of ${counted(prevented, "gate")}.`);
  if (waived > 0) {
    sentences.push(`${counted(waived, "gate")} ${waived > 1 ? "are" : "is"} under a waiver.`);
  }
  if (skippedGates.length > 0) {
    const why = report.unchangedSince ? ` as unchanged since ${report.unchangedSince}` : "";
    sentences.push(`This is a partial run: ${counted(skippedGates.length, "gate")} skipped${why}.`);
  }
  if (verdict === "pass")
    sentences.push(...lenientWords([...gates.flatMap(findingsOf), ...findings]));
  return sentences.join(" ");
}
