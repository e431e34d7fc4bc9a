// The command line's side of `verify`.
import { defaultOutputFolder } from "../../base/output-names.js";
import { visible } from "../../base/text.js";
import { verify } from "../../workflows/verify.js";
import type { Action } from "../action.js";
import { exitCodes } from "../exit-codes.js";

function signatureWords(signed: boolean, keyWasGiven: boolean): string {
  if (keyWasGiven) return "It is signed by that key.";
  return signed ? "It is signed; --key checks by whom." : "It is not signed.";
}

const action: Action<{ key?: string }> = async ({
  args: [path = defaultOutputFolder],
  options,
}) => {
  const { stored, results } = verify(path, options.key);
  const { signed, finished } = stored.manifest;
  const signature = signatureWords(signed, options.key !== undefined);
  process.stdout.write(
    `${visible(path)} verifies: its digests hold, and its figures follow from its answers. ${signature}\n` +
      `It finished at ${finished}, with the verdict ${results.report.verdict}. \`gatespike check\` exits with the verdict.\n`,
  );
  return exitCodes.pass;
};

export default action;
