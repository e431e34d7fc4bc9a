// What reports say of checks that are set aside, or could be.
import type { ControlRefusal } from "../../results/answers.js";
import type { Report } from "../../results/schema.js";
import type { Note } from "./note.js";

/** Every one of them: a list that was cut would hide what was not measured. */
export function setAsideNotes({ setAside }: Report): Note[] {
  if (!setAside) return [];
  const items = setAside.map(({ validator, code, field, message, reason }) => {
    const narrowed = [field && ` on ${field}`, message && ` matching /${message}/`].join("");
    return `${code}${narrowed}, of ${validator}: ${reason}`;
  });
  const text = "these checks were not measured, and their warnings were dropped";
  return [{ label: "Set aside", text, tone: "warn", items }];
}

/** The lines that would let a control pass. */
export function couldSetAsideNotes(validator: string, refusal: ControlRefusal): Note[] {
  if (!refusal.couldSetAside) return [];
  const lines = refusal.couldSetAside.map(({ code, field }) => {
    const narrowed = field === undefined ? "" : `, field: ${JSON.stringify(field)}`;
    return `  - { code: ${JSON.stringify(code)}${narrowed}, reason: "known and accepted" }`;
  });
  const text = `the corpus was accepted all the same. To measure the other checks, remove any gate that expects one of these, and add this to validator ${validator}, with your own reasons:`;
  return [{ label: "Standing warnings", text, lines: ["setAside:", ...lines] }];
}
