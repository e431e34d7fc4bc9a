// The short account of the run as a whole: findings about no gate, what it was measured with, and its scope.

import { counted, shortened, thousands } from "../../base/text.js";
import { takesAnyComplaint } from "../../results/findings.js";
import { isMeasured } from "../../results/gate.js";
import type { Report, RunFinding, ValidatorReport } from "../../results/schema.js";
import { unlistedNotes } from "./checks.js";
import { firstOf } from "./figures.js";
import { findingNote } from "./gate-notes.js";
import { findingsOf, findingTitles, marks } from "./gates.js";
import { confirmationWords, toolWords } from "./measured-with.js";
import type { Note } from "./note.js";
import { baselineNotes, howToDeclare, listed, untouchedParts } from "./run-notes.js";

const mostInFull = 3;
const mostValidators = 3;

const subjectOf = ({ gate, check, validator }: RunFinding): string =>
  gate ?? check ?? validator ?? "";

/** The first few that block are told in full, and the others that block are all named. */
function notesOfKind(findings: readonly RunFinding[]): Note[] {
  const [first] = findings;
  if (!first) return [];
  const { code, blocking } = first;
  const mark = marks[blocking ? "bad" : "warn"];
  const inFull = blocking || findings.length === 1 ? findings.slice(0, mostInFull) : [];
  const rest = findings.slice(inFull.length).map(subjectOf);
  const notes = inFull.map((finding) => {
    const note = findingNote(finding);
    return {
      ...note,
      label: finding.gate ? `${mark} ${finding.gate}, ${code}` : `${mark} ${code}`,
    };
  });
  if (rest.length === 0) return notes;
  const text = blocking
    ? `the same for ${rest.join("; ")}`
    : `${findingTitles[code]}: ${firstOf(rest, 2).join("; ")}`;
  return [...notes, { ...findingNote(first), label: `${mark} ${code}`, text }];
}

/** Gates that are gone and checks that have none, with those that block last. */
export function briefRunNotes({ findings = [], validators = [] }: Report): Note[] {
  const codes = [...new Set(findings.map(({ code }) => code))];
  const told = [false, true].flatMap((blocking) =>
    codes.flatMap((code) =>
      notesOfKind(findings.filter((one) => one.code === code && one.blocking === blocking)),
    ),
  );
  return [...validators.flatMap(unlistedNotes), ...told];
}

function validatorWords(validator: ValidatorReport, report: Report): string {
  const tool = shortened(toolWords({ ...validator, packages: undefined }), 100);
  if (validator.confirmWith !== undefined)
    return `${tool}. ${confirmationWords(validator, report)}`;
  return validator.runs === undefined
    ? `${tool}, standing in for your command (see \`confirmWith\`)`
    : tool;
}

function measuredWithNotes(report: Report): Note[] {
  const described = (report.validators ?? []).filter(({ tool }) => tool !== undefined);
  const said = [...new Set(described.map((validator) => validatorWords(validator, report)))];
  if (said.length === 0) return [];
  return [{ label: "Measured with", text: firstOf(said, mostValidators).join("; ") }];
}

/** What makes a figure mean less than it seems to. */
function caveatNotes({ gates, setAside }: Report): Note[] {
  const loose = gates.flatMap(findingsOf).filter(({ code }) => code === "unattributed");
  const takingAny = loose.filter(({ message }) => message === takesAnyComplaint).length;
  const byExitCode = loose.length - takingAny;
  const limited = gates.filter((gate) => isMeasured(gate) && gate.replayLimit).length;
  const asideCodes = (setAside ?? []).map(({ code, field }) =>
    field ? `${code} on ${field}` : code,
  );
  const notes: (Note | false)[] = [
    byExitCode > 0 && {
      label: "unattributed",
      text: `only the exit code is read for ${counted(byExitCode, "gate")}, so a crash would count too`,
    },
    takingAny > 0 && {
      label: "unattributed",
      text: `any complaint counts for ${counted(takingAny, "gate")}, even one about something else`,
    },
    limited > 0 && {
      label: "replayLimit",
      text: `left defects out of ${counted(limited, "gate")}`,
    },
    asideCodes.length > 0 && {
      label: "Set aside",
      text: `not measured, and their warnings dropped: ${listed(asideCodes, 5)}`,
      tone: "warn",
    },
  ];
  return notes.filter((note) => note !== false);
}

const dataWords = {
  synthetic: "synthetic data",
  "public-documented": "public data",
  "held-out": "held-out data",
};

/** What the score rests on and does not measure, in one line. The files have it whole. */
export function scopeNote({ corpora, coverage, gates, redacted }: Report): Note {
  const kinds = corpora.map(({ validationClass, classAssumed }) =>
    classAssumed ? "data assumed synthetic" : dataWords[validationClass],
  );
  const parts = coverage.flatMap(untouchedParts);
  const whole = (wanted: string): number =>
    parts.flatMap(([noun, names]) => (noun === wanted ? names : [])).length;
  const fields = coverage.flatMap(({ files }) => files.flatMap((one) => one.untouchedFields));
  const counts = { file: whole("file"), table: whole("table"), field: fields.length };
  const untouched = Object.entries(counts).flatMap(([noun, count]) =>
    count > 0 ? counted(count, noun) : [],
  );
  const data = `${[...new Set(kinds)].join(" and ")}${redacted ? ", redacted" : ""}`;
  const narrowed = gates.filter(({ definition }) => definition?.where).length;
  if (narrowed > 0) untouched.push(`records outside the \`where\` of ${counted(narrowed, "gate")}`);
  const left = [...untouched, "other defects"].join(", ");
  return { label: "Scope", text: `${data}. Not measured: ${left}.` };
}

export function undeclaredNotes({ corpora }: Report): Note[] {
  const ids = corpora.flatMap(({ id, classAssumed }) => (classAssumed ? id : []));
  if (ids.length === 0) return [];
  const others = ids.length > 1 ? ` and ${thousands(ids.length - 1)} more` : "";
  return [{ label: "If the data is real", text: `${howToDeclare} on corpus ${ids[0]}${others}.` }];
}

/** How the run was made, where that bears on its figures. */
export function briefMethodNotes(report: Report): Note[] {
  return [...measuredWithNotes(report), ...caveatNotes(report), ...baselineNotes(report)];
}
