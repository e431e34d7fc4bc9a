import { dirname } from "node:path";
import { counted, shellWord, visible } from "../base/text.js";
import { shown } from "../config/document.js";
import type { Draft } from "./draft.js";
import type { Written } from "./init.js";
import { durationOf } from "./sampling.js";
import type { Starter } from "./starter.js";
import { wrapped } from "./yaml-text.js";

const mostListed = 15;
const tools = "Frictionless, JSON Schema, dbt, Great Expectations, pandera or Soda";

/** What `init` tells the user: what it found, what it left out, and what to do next. */
export function summaryOf(written: Written, obstacles: readonly string[], width: number): string {
  const say = (text: string): string[] => wrapped(text, "", "", width);
  const section = (heading: string, items: readonly string[]): string[] => {
    const more = items.length > mostListed ? [`  and ${items.length - mostListed} more, listed in the file.`] : [];
    const lines = items.slice(0, mostListed).flatMap((item) => wrapped(item, "  - ", "    ", width));
    return items.length > 0 ? ["", heading, ...lines, ...more] : [];
  };
  const config = shown(written.config);
  const run = `gatespike run${dirname(config) === "." ? "" : ` -c ${visible(shellWord(config))}`}`;
  const leftOut = section(
    "Left out, and so not measured:",
    written.leftOut.map((one) => `${one.written}: ${one.reason}.`),
  );
  if ("starter" in written) {
    const opening = say(`Wrote a starter, ${config}. ${foundIn(written.starter, written.leftOut.length > 0)}`);
    return [...opening, ...leftOut, ...section("Fill in:", written.starter.blanks), "", `Then: ${run}`, ""].join("\n");
  }
  const { drafts, seconds } = written;
  const gates = drafts.flatMap((draft) => draft.gates);
  const ignored = gates.filter(({ claim, isNearMiss }) => claim.ignored && !isNearMiss);
  return [
    ...say(`Wrote ${config}, with ${counted(gates.length, "gate")}.`),
    ...section("Read:", drafts.map(readFrom)),
    ...section(
      "Written in a way that the tool ignores. Each has its gate, so the run will tell:",
      ignored.map(({ claim }) => `${claim.written}: ${claim.ignored}.`),
    ),
    ...leftOut,
    // Not wrapped, so that an install line can be copied.
    ...(obstacles.length > 0
      ? ["", "Before the run:", ...obstacles.map((obstacle) => `  - ${visible(obstacle)}`)]
      : []),
    "",
    `Next (${durationOf(seconds)} on two cores): ${run}`,
    "",
  ].join("\n");
}

function readFrom({ check, gates }: Draft): string {
  const files = [...new Set(gates.map(({ claim }) => claim.file))];
  const near = gates.filter(({ isNearMiss }) => isNearMiss).length;
  const count =
    counted(gates.length - near, "gate") + (near > 0 ? ` and ${counted(near, "near miss", "near misses")}` : "");
  const data = files.length > 3 ? counted(files.length, "file") : files.join(", ");
  return [`${check.definition} (${check.validator.preset}): ${count} on ${data}.`, ...(check.notes ?? [])].join(" ");
}

function foundIn({ data, script }: Starter, hasLeftOut: boolean): string {
  const found = [data && `data (${data})`, script && `a script (${script})`].filter(Boolean).join(" and ");
  const lacking = hasLeftOut ? "no claim that could be made a gate" : `no checks of ${tools}`;
  const hint = hasLeftOut ? "" : " If they lie elsewhere, run it on a folder that holds both them and the data.";
  return (found ? `It found ${found}, but ${lacking}.` : `It found no data, and ${lacking}.`) + hint;
}
