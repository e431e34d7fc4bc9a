// A call that cannot be parsed is a failed run too, and must leave no old pass behind.
import type { Command } from "commander";
import { realPath } from "../base/files.js";
import { distance } from "../base/nearest.js";
import { isOutputFolder } from "../base/output-names.js";

const storingCommands = ["run", "merge", "score"];

/** A word as a flag's name, however its dashes were typed. Empty for a word that is no flag. */
function flagName(word: string): string {
  const isFlag = /^[-–—]|=/.test(word);
  return isFlag ? word.replace(/^[-–—]+|=.*/gs, "").toLowerCase() : "";
}

function isNear(name: string, flag: string): boolean {
  const letters = (text: string): string => [...text].sort().join("");
  return name === flag[0] || distance(name, flag) <= 1 || letters(name) === letters(flag);
}

function looksLikeOut(word: string): boolean {
  const name = flagName(word);
  return isNear(name, "out") || /^(out|dest|dir|folder)/.test(name);
}

/** The folder that the call would have written, unless its words leave a doubt. */
function intendedFolder(command: Command, words: readonly string[]): string | undefined {
  if (words.some((word) => word === "help" || isNear(flagName(word), "help"))) return undefined;
  const { out } = command.opts<{ out: string }>();
  const isGiven = command.getOptionValueSource("out") === "cli";
  const taken = words.findLastIndex(
    (word, index) => word === `--out=${out}` || (word === "--out" && words[index + 1] === out),
  );
  const others = isGiven ? words.toSpliced(taken, words[taken] === "--out" ? 2 : 1) : words;
  if (others.some(looksLikeOut)) return undefined;
  // Named again, it may be a shard or a baseline, which a sound call would refuse to clear.
  const paths = others.map((word) => word.replace(/^-[^=]*=/, "")).filter(Boolean);
  if (paths.some((path) => realPath(path) === realPath(out))) return undefined;
  // `run nightly` may mean `run --out nightly`.
  const [stray] = command.name() === "run" ? command.args : [];
  if (!isGiven && stray && isOutputFolder(stray)) return undefined;
  return out;
}

/** `words` are those after the command's name. */
export async function clearAfterWrongCall(
  command: Command,
  words: readonly string[],
): Promise<void> {
  if (!storingCommands.includes(command.name())) return;
  const out = intendedFolder(command, words);
  if (out === undefined || !isOutputFolder(out)) return;
  if (command.name() === "score") {
    const { removePage } = await import("../scoring/page-file.js");
    return removePage(out);
  }
  const { OutputFolder } = await import("../store/folder.js");
  new OutputFolder(out).release();
}
