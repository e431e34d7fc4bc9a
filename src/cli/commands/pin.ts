// The command line's side of `pin`.
import { counted, visibleLines } from "../../base/text.js";
import { pin } from "../../scoring/pin.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";

const action: Action<object> = async ({ args: [file = ""] }) => {
  const { before, hash } = pin(file);
  const lines = [
    `Pinned ${before.id} in ${file}, with ${counted(before.labels.length, "label")}.`,
    ...(before.hash && before.hash !== hash
      ? ["It has changed: runs that are bound to its old hash will be refused."]
      : []),
    "Start each recorded run with this line:",
    JSON.stringify({ type: "run", fixture: hash }),
  ];
  process.stdout.write(`${visibleLines(lines.join("\n"))}\n`);
  return exitCodes.pass;
};

export default action;
