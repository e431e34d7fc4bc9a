// What `init` prints in the terminal.
import { dirname } from "node:path";
import { counted, shellWord, visible } from "../base/text.js";
import { wrapText } from "../base/wrap.js";
import { shown } from "../config/document.js";
import type { LeftOut } from "../validators/presets/claims.js";
import { checksNothing } from "./checks.js";
import type { RealCommand } from "./command/find.js";
import { commandWords } from "./command/settings.js";
import { type Draft, ungatedChecks } from "./draft.js";
import { durationOf } from "./sampling.js";
import type { Starter } from "./starter.js";

const mostListed = 15;

/** What `init` wrote. Beside a starter, `tools` has the titles of those whose definitions it looked for. */
export type Written = { config: string; leftOut: LeftOut[] } & (
  | { real: RealCommand }
  | { starter: Starter; tools: string[] }
  | { drafts: Draft[]; expand: boolean; seconds: number }
);

/** What `init` tells the user: what it found, what it left out, and what to do next. */
export function summaryOf(written: Written, obstacles: readonly string[], width: number): string {
  const say = (text: string): string[] => wrapText(text, { width, first: "" });
  const section = (heading: string, items: readonly string[]): string[] => {
    const more =
      items.length > mostListed
        ? [`  and ${items.length - mostListed} more, listed in the file.`]
        : [];
    const lines = items
      .slice(0, mostListed)
      .flatMap((item) => wrapText(item, { width, first: "  - ", rest: "    " }));
    return items.length > 0 ? ["", heading, ...lines, ...more] : [];
  };
  const config = shown(written.config);
  const flag = dirname(config) === "." ? "" : ` -c ${visible(shellWord(config))}`;
  const leftOut = section(
    "Left out, and so not measured:",
    written.leftOut.map((one) => `${one.written}: ${one.reason}.`),
  );
  if ("real" in written) {
    return [
      ...say(`Wrote ${config}, with your own command as its validator, and no gates yet.`),
      ...section("The command:", [commandWords(written.real)]),
      ...leftOut,
      "",
      `Next, to find its gates: gatespike survey --write${flag}`,
      "",
    ].join("\n");
  }
  if ("starter" in written) {
    const opening = say(
      `Wrote a starter, ${config}. ${foundIn(written.starter, written.tools, written.leftOut.length > 0)}`,
    );
    return [
      ...opening,
      ...leftOut,
      ...section("Fill in:", written.starter.blanks),
      "",
      `Then: gatespike run${flag}`,
      "",
    ].join("\n");
  }
  const { drafts, expand, seconds } = written;
  const empty = drafts.flatMap(ungatedChecks).filter(checksNothing);
  const gates = drafts.flatMap((draft) => draft.gates);
  const foreseen = drafts.reduce((sum, draft) => sum + (draft.foreseen ?? 0), 0);
  const counts = [
    gates.length > 0 && counted(gates.length, "gate"),
    (foreseen > 0 || gates.length === 0) &&
      `${counted(foreseen, "check")} to measure after a build`,
  ];
  const ignored = gates.filter(({ claim, isNearMiss }) => claim.ignored && !isNearMiss);
  return [
    ...say(
      `Wrote ${config}, with ${counts.filter(Boolean).join(" and ")}.${expand ? "" : " Gates are derived from your checks at each run, and `gatespike plan` lists them."}`,
    ),
    ...section("Read:", drafts.map(readFrom)),
    ...section(
      "Your own command, which the run will use in a copy to confirm its figures (`confirmWith`):",
      [...new Set(drafts.flatMap(({ found }) => (found.real ? commandWords(found.real) : [])))],
    ),
    ...section(
      "Written in a way that the tool ignores. Each has its gate, so the run will tell:",
      ignored.map(({ claim }) => `${claim.written}: ${claim.ignored}.`),
    ),
    ...leftOut,
    ...section(
      "These check nothing, and block the run until you mend or skip them:",
      empty.map(({ name }) => name),
    ),
    // Not wrapped, so that an install line can be copied.
    ...(obstacles.length > 0
      ? ["", "Before the run:", ...obstacles.map((obstacle) => `  - ${visible(obstacle)}`)]
      : []),
    "",
    `Next (${durationOf(seconds)} on two cores, if the checks are sound): gatespike run${flag}`,
    "",
  ].join("\n");
}

function readFrom({ found, gates, foreseen }: Draft): string {
  if (foreseen !== undefined)
    return `${found.definition} (${found.tool}): ${counted(foreseen, "check")}. Each run builds the project from ${found.corpus} in a private database, and spikes the tables that they read.`;
  const files = [...new Set(gates.map(({ claim }) => claim.file))];
  const near = gates.filter(({ isNearMiss }) => isNearMiss).length;
  const count =
    counted(gates.length - near, "gate") +
    (near > 0 ? ` and ${counted(near, "near miss", "near misses")}` : "");
  const data = files.length > 3 ? counted(files.length, "file") : files.join(", ");
  return [`${found.definition} (${found.tool}): ${count} on ${data}.`, ...found.notes].join(" ");
}

function foundIn({ data, script }: Starter, tools: readonly string[], hasLeftOut: boolean): string {
  const found = [data && `data (${data})`, script && `a script (${script})`]
    .filter(Boolean)
    .join(" and ");
  const known = `${tools.slice(0, -1).join(", ")} or ${tools.at(-1)}`;
  const lacking = hasLeftOut ? "no claim that could be made a gate" : `no checks of ${known}`;
  const hint = hasLeftOut
    ? ""
    : " If they lie elsewhere, run it on a folder that holds both them and the data.";
  return (
    (found ? `It found ${found}, but ${lacking}.` : `It found no data, and ${lacking}.`) + hint
  );
}
