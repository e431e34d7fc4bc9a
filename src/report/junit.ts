// Renders a run as junit.xml.

import { visible, visibleLines } from "../base/text.js";
import { skippingFlag } from "../results/checks.js";
import { isMeasured } from "../results/gate.js";
import type { GateReport, Results } from "../results/schema.js";
import { columnWidths, curveLines, gateLines, headingLine } from "./terminal/gate.js";
import { noteLines } from "./terminal/text.js";
import { defectsByGate } from "./words/defects.js";
import { gateFigures } from "./words/figures.js";
import { gateNotes, openingNotes } from "./words/gate-notes.js";
import { gist, verdictWords } from "./words/gates.js";
import { examplesNotes } from "./words/misses.js";
import { type Note, readings } from "./words/note.js";
import { columnNotes, goneNotes, scopeNotes } from "./words/run-notes.js";

interface Case {
  name: string;
  classname: string;
  problem?: { element: "failure" | "error" | "skipped"; type?: string; message: string };
  lines: string[];
}

const style = { color: false, width: Number.POSITIVE_INFINITY };
const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const xml = (text: string): string =>
  visibleLines(text).replace(/[&<>"]/g, (found) => entities[found] ?? found);
const linesOf = (notes: Note[]): string[] => notes.flatMap((note) => noteLines(note, style));

function attributes(values: Record<string, string | number | undefined>): string {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return given.map(([name, value]) => ` ${name}="${xml(visible(String(value)))}"`).join("");
}

function problemOf(gate: GateReport): Case["problem"] {
  if (gate.status === "prevented") {
    const [finding] = gate.findings;
    if (finding) return { element: "failure", type: finding.code, message: finding.message };
    return { element: "skipped", message: gate.refusal.message };
  }
  if (!isMeasured(gate))
    return {
      element: gate.status === "withheld" ? "error" : "failure",
      type: gate.refusal.code,
      message: gist(gate),
    };
  if (!gate.blocking) return undefined;
  const type = gate.findings.find(({ blocking }) => blocking)?.code;
  return { element: "failure", type, message: `${gist(gate)}: ${gateFigures(gate)}` };
}

function curve(gate: GateReport): string[] {
  const widths = columnWidths([gate]);
  return isMeasured(gate) ? [headingLine(widths, style), ...curveLines(gate, widths, style)] : [];
}

function caseXml({ name, classname, problem, lines }: Case): string {
  const { element, ...said } = problem ?? { element: "system-out" };
  const body = `<${element}${attributes(said)}>${xml(lines.join("\n"))}</${element}>`;
  return `    <testcase${attributes({ name, classname })}>\n      ${body}\n    </testcase>`;
}

/** A case for each gate: withheld is an error, and any other blocking gate a failure. */
export function renderJunit({ report, replays }: Results): string {
  const defects = defectsByGate(replays);
  const cases: Case[] = [
    ...report.gates.map((gate) => ({
      name: gate.id,
      classname: `gatespike.${gate.corpus}`,
      problem: problemOf(gate),
      lines: [
        ...gateLines(gate, style),
        ...linesOf(openingNotes(gate)),
        ...curve(gate),
        ...linesOf([...gateNotes(gate, report), ...examplesNotes(gate, defects.get(gate.id))]),
        ...linesOf(gate.status === "not-sensitive" ? [readings] : []),
      ],
    })),
    ...(report.findings ?? []).map(({ gate, validator, check, code, message, blocking }) => ({
      name: gate ?? [validator, check].filter(Boolean).join(": "),
      classname: "gatespike",
      problem: blocking ? { element: "failure" as const, type: code, message } : undefined,
      lines: [message],
    })),
    ...(report.skippedGates ?? []).map((name) => ({
      name,
      classname: "gatespike",
      problem: {
        element: "skipped" as const,
        message: `left out by ${skippingFlag(report)}, so not measured`,
      },
      lines: [],
    })),
  ];
  const count = (element: string) =>
    cases.filter(({ problem }) => problem?.element === element).length;
  const totals = {
    name: "gatespike",
    tests: cases.length,
    failures: count("failure"),
    errors: count("error"),
  };
  const verdict = { label: report.verdict.toUpperCase(), text: verdictWords(report) };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(totals)}>`,
    `  <testsuite${attributes({ ...totals, skipped: count("skipped") })}>`,
    ...cases.map(caseXml),
    `    <system-out>${xml(linesOf([...goneNotes(report), ...columnNotes(report), ...scopeNotes(report), verdict]).join("\n"))}</system-out>`,
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}
