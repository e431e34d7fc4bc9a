// Prints one defect and the validator's answer, for `show`, `probe` and `replay`.
import type { Blocker } from "../../base/blocker.js";
import { shortened, thousands, visible, visibleLines } from "../../base/text.js";
import type { Probe } from "../../execute/single-replay.js";
import { expectedWords } from "../../plan/expectation.js";
import type { Defect, GatePlan } from "../../plan/schema.js";
import type { ShownType } from "../../plan/shown-types.js";
import type { Judgement } from "../../results/answers.js";
import { unattributed } from "../../results/findings.js";
import type { Answer } from "../../validators/validator.js";
import { blockerWords, placeWords, valueWords } from "../words/defects.js";
import { couldSetAsideNotes } from "../words/set-aside.js";
import { noteLines, paint, type Style, wrap } from "./text.js";

const mostBlockers = 20;
const mostLines = 40;

const meanings = {
  hit: "the corpus was rejected, with the expected blocker",
  silent: "the corpus was accepted, with no blocker",
  "off-target": "only other blockers came",
  unenforced: "the expected blocker came, but as a warning or with the corpus accepted",
  crash: "the validator crashed",
  timeout: "the validator gave no answer in time",
  "unreadable-output": "the validator's output could not be read",
};

export function editLines(owner: string, defect: Defect, style: Style): string[] {
  const value = (label: string, text?: string, type?: ShownType): string[] => {
    if (text === undefined && !type) return [];
    const whole = shortened(text ?? "", 2000);
    return [`  ${label} ${visible(type ? valueWords(whole, type) : `"${whole}"`)}`];
  };
  return [
    paint(style, "bold", `Defect ${defect.id}, of ${visible(owner)}`),
    `  at      ${visible(placeWords(defect))}`,
    value("before ", defect.before, defect.beforeType),
    value("after  ", defect.after, defect.afterType),
  ].flat();
}

export function blockerLines(blockers: readonly Blocker[], more: number, style: Style): string[] {
  const left = Math.max(0, blockers.length - mostBlockers) + more;
  return [
    blockers.length > 0 ? "  blockers, as read:" : "  no blocker",
    ...blockers
      .slice(0, mostBlockers)
      .flatMap((blocker) => wrap(blockerWords(blocker), style.width, "    - ", "      ")),
    ...(left > 0 ? [`    and ${thousands(left)} more`] : []),
  ];
}

export function quoted(label: string, text: string | undefined): string[] {
  if (!text?.trim()) return [];
  const lines = visibleLines(text.trimEnd()).split("\n");
  const cut =
    lines.length > mostLines ? [`    (${thousands(lines.length - mostLines)} more lines)`] : [];
  return [
    `  ${label}:`,
    ...lines.slice(0, mostLines).map((line) => `    | ${shortened(line, 400)}`),
    ...cut,
  ];
}

function decisionWords(answer: Answer): string {
  if ("error" in answer) return meanings[answer.error];
  return answer.rejected ? "rejected" : "accepted";
}

export function answerLines(answer: Answer, style: Style, { blockers = true } = {}): string[] {
  const { exit, stdout, stderr, result } = answer.printed ?? {};
  const read =
    "error" in answer
      ? quoted("the fault", answer.detail)
      : blockerLines(answer.blockers, 0, style);
  return [
    `  ${decisionWords(answer)}${exit ? ` (${visible(exit)})` : ""}`,
    ...quoted("standard output", stdout),
    ...quoted("standard error", stderr),
    ...quoted("result", result),
    ...(blockers ? read : []),
  ];
}

function outcomeLine(judgement: Judgement, style: Style): string {
  if (judgement.outcome === "hit") return `${paint(style, "good", "hit")}: ${meanings.hit}.`;
  if (judgement.outcome === "prevented")
    return `prevented: the database refuses it, by ${visible(judgement.constraint)}. The validator is not asked.`;
  return `${paint(style, "bad", `${judgement.outcome} (${judgement.reason})`)}: ${meanings[judgement.reason]}.`;
}

const caveat = (attributed: boolean, expect: string): string[] =>
  attributed ? [] : [unattributed({ expect }).message];

/** A defect of a stored run, and what the validator said then. */
export function renderStoredDefect(
  { id: gate, expect, attributed }: GatePlan,
  defect: Defect,
  judgement: Judgement,
  style: Style,
): string {
  const said =
    judgement.outcome === "error"
      ? quoted("the fault", judgement.detail)
      : blockerLines(judgement.blockers, judgement.moreBlockers ?? 0, style);
  const lines = [...editLines(`gate ${gate}`, defect, style), `  expects ${visible(expect)}`];
  if (judgement.outcome !== "prevented")
    lines.push("", paint(style, "bold", "The validator"), ...said);
  return `${[...lines, "", ...caveat(attributed, expect), outcomeLine(judgement, style)].join("\n")}\n`;
}

function conclusion(probe: Probe, style: Style): string[] {
  const { validator, refusal, judgement, answer, hasHits } = probe;
  if (refusal) {
    const withheld = `withheld (${refusal.code}): the control did not pass, so this defect has no outcome.`;
    const remedy = couldSetAsideNotes(validator, refusal).flatMap((note) => noteLines(note, style));
    return [...wrap(withheld, style.width, ""), ...remedy];
  }
  if (judgement?.outcome === "prevented") return [outcomeLine(judgement, style)];
  const [first] = "error" in answer ? [] : answer.blockers;
  const isLost = !judgement || (judgement.outcome === "miss" && judgement.reason === "off-target");
  const hint =
    first && isLost
      ? [`If that blocker is this gate's, write: expect: ${visible(JSON.stringify(first.code))}`]
      : [];
  if ("error" in answer && answer.error === "unreadable-output") {
    hint.push(
      'If it prints free text, say how to read it: output: text, or output: { format: regex, pattern: "^(?<code>[A-Z_]+):" }',
    );
  }
  if ("rejected" in answer && !answer.rejected && !first && !hasHits) {
    hint.push(
      'If its data path is written in, it never saw the copy: use `path: .` with `cwd: "{corpus}"`.',
    );
  }
  return [judgement ? outcomeLine(judgement, style) : "The gate has no `expect` yet.", ...hint];
}

export function keptLines(kept: Probe["kept"], style: Style): string[] {
  if (!kept) return [];
  return [
    `The copy is kept in ${visible(kept.path)}. To check it by hand:`,
    `  ${paint(style, "command", visibleLines(kept.command))}`,
    "",
  ];
}

/** The control and one defect, as today's validator answered them. It gives no figure. */
export function renderProbe(probe: Probe, style: Style): string {
  const { gate, defect, expect, control, answer, notice, kept } = probe;
  const expected =
    expect &&
    (Object.keys(expect).length === 1 ? expectedWords(expect, false) : JSON.stringify(expect));
  const lines = [
    ...(notice ? [...wrap(notice, style.width, ""), ""] : []),
    paint(style, "bold", "Control: the untouched corpus"),
    ...answerLines(control, style),
    "",
    ...editLines(`gate ${gate}`, defect, style),
    ...(expected ? [`  expects ${visible(expected)}`] : []),
    ...(probe.prevented === undefined ? answerLines(answer, style) : []),
    "",
    ...keptLines(kept, style),
    ...caveat(probe.attributed, expect ? expectedWords(expect, false) : ""),
    ...conclusion(probe, style),
  ];
  return `${lines.join("\n")}\n`;
}
