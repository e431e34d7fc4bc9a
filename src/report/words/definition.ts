// Puts a gate's definition into one line.
import { shortened } from "../../base/text.js";
import { redacted } from "../../plan/definition.js";
import type { GateReport } from "../../results/schema.js";
import type { Note } from "./note.js";

function settingWords([name, value]: [string, unknown]): string {
  const isWord = typeof value === "string" && (value === redacted || /^[\w./*-]+$/.test(value));
  return `${name} ${shortened(isWord ? value : JSON.stringify(value), 120)}`;
}

function expectWords({ code, any, ...narrowed }: Record<string, unknown>): string {
  const parts = Object.entries(narrowed).map(settingWords);
  if (code !== undefined) return [settingWords(["expect", code]), ...parts].join(", ");
  return `expect ${any ? "any complaint" : parts.join(", ")}`;
}

/** A corpus that is one table has no name for it. */
const isTelling = ([name, value]: [string, unknown]): boolean => name !== "file" || value !== ".";

/** "where kind is charter", or nothing for a gate without one. */
export function whereWords({ definition }: GateReport): string | undefined {
  const conditions = Object.entries(definition?.where ?? {}).map(([field, value]) =>
    settingWords([`${field} is`, value]),
  );
  return conditions.length > 0 ? `where ${conditions.join(" and ")}` : undefined;
}

/** None for a run that was stored without one. */
export function definitionNote(gate: GateReport): Note[] {
  if (!gate.definition) return [];
  const { corruptor, options, expect, corpus } = gate.definition;
  const parts = [
    [corruptor, ...Object.entries(options).filter(isTelling).map(settingWords)].join(", "),
    whereWords(gate),
    expectWords(expect),
    corpus && `its corpus has ${Object.entries(corpus).map(settingWords).join(", ")}`,
  ];
  return [{ label: "Definition", text: parts.filter(Boolean).join("; ") }];
}
