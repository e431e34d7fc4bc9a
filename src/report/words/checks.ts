// What reports say of the checks that a tool lists: how many were measured, and which were not.
import { counted, thousands } from "../../base/text.js";
import type { Report, ValidatorReport } from "../../results/schema.js";
import { firstOf } from "./figures.js";
import type { Note } from "./note.js";

const mostListed = 20;

/** For the verdict's line. */
export function checkSentences({ validators = [], findings = [] }: Report): string[] {
  const counts = validators.flatMap(({ id, checks }) => (checks ? { id, ...checks } : []));
  const sentences = counts.map(({ id, measured, total }) => {
    const whose = validators.length > 1 ? ` of ${id}` : "";
    return `${thousands(measured)} of ${counted(total, "check")}${whose} measured.`;
  });
  const blocking = (code: string): number =>
    findings.filter((finding) => finding.blocking && finding.code === code).length;
  const ungated = blocking("unmeasured-check");
  const stale = blocking("stale-skip");
  if (ungated > 0)
    sentences.push(`${counted(ungated, "check has", "checks have")} neither a gate nor a skip.`);
  if (stale > 0) sentences.push(`${counted(stale, "skip names", "skips name")} no check.`);
  if (blocking("other-engine") > 0) sentences.push("The engine was not the project's own.");
  return sentences;
}

/** Why a validator's checks could not be listed, if they could not. */
export function unlistedNotes({ id, unlisted }: ValidatorReport): Note[] {
  if (!unlisted) return [];
  return [{ label: `Checks of ${id}`, text: `not counted: ${unlisted}`, tone: "warn" }];
}

function notesOn(validator: ValidatorReport): Note[] {
  const { id, checks, unlisted } = validator;
  if (unlisted || !checks) return unlistedNotes(validator);
  const label = `Checks of ${id}`;
  const items = [
    ...checks.unmeasured.map(
      ({ name, reason, skipped }) => `${name}: ${skipped ? "skipped" : "not measured"}, ${reason}`,
    ),
    ...(checks.inPart ?? []).map(({ name, reason }) => `${name}: measured in part, ${reason}`),
  ];
  const text = `${thousands(checks.measured)} of ${thousands(checks.total)} measured`;
  return items.length > 0 ? [{ label, text, items: firstOf(items, mostListed) }] : [];
}

export function checkNotes({ validators = [] }: Report): Note[] {
  return validators.flatMap(notesOn);
}
