// The words that the catalogue's page and its terminal view share.
import { stringify } from "yaml";
import { visible } from "../base/text.js";
import type { Entry } from "./entries.js";
import type { ExampleEntry } from "./example.js";
import type { OptionEntry } from "./options.js";

const flow = (value: unknown) => stringify(value, { collectionStyle: "flow", lineWidth: 0 }).trim();

/** The line to put in a gate. */
export function usageOf({ harmless, expect }: Entry, { settings }: ExampleEntry): string {
  if (harmless) return `decoys: ${flow([settings])}`;
  return `corruptor: ${flow(expect ? settings : { ...settings, expect: "YOUR_CODE" })}`;
}

export function notesOf({ scope, expect }: Entry): string[] {
  return [
    ...(scope === "file" ? ["It has one site."] : []),
    ...(expect ? [`It expects \`${flow(expect)}\`.`] : []),
  ];
}

export function defaultOf(option: OptionEntry): string {
  if (option.required) return "required";
  return option.default === undefined ? "optional" : `default ${flow(option.default)}`;
}

/** The example as a diff, after the files that it refers to. */
export function diffOf({ beside, file, before, after }: ExampleEntry): string[] {
  const linesOf = (text = "") =>
    text === "" ? [] : text.replace(/\n$/, "").split("\n").map(visible);
  const marked = (mark: string, lines: string[]) => lines.map((line) => `${mark} ${line}`);
  const old = linesOf(before);
  const fresh = linesOf(after);
  const shared = Math.min(old.length, fresh.length);
  let head = 0;
  let tail = 0;
  while (head < shared && old[head] === fresh[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return [
    ...Object.entries(beside).flatMap(([name, text]) => [
      `# ${name}`,
      ...marked(" ", linesOf(text)),
    ]),
    `# ${file}${after === undefined ? " is deleted" : ""}`,
    ...marked(" ", old.slice(0, head)),
    ...marked("-", old.slice(head, old.length - tail)),
    ...marked("+", fresh.slice(head, fresh.length - tail)),
    ...marked(" ", old.slice(old.length - tail)),
  ];
}
