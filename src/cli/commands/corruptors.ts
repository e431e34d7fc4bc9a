// The command line's side of `corruptors`.
import { allEntries, entryNamed } from "../../catalogue/entries.js";
import { entryText, listText } from "../../catalogue/terminal.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";

const action: Action<{ json?: boolean }> = async ({ args: [name], options }) => {
  const found = await (name === undefined ? allEntries() : entryNamed(name));
  const width = Math.min(process.stdout.columns || 120, 120);
  const inWords = () => (Array.isArray(found) ? listText(found, width) : entryText(found, width));
  process.stdout.write(`${options.json ? JSON.stringify(found, null, 2) : inWords()}\n`);
  return exitCodes.pass;
};

export default action;
