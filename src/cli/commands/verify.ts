import { visible } from "../../base/text.js";
import { readKey } from "../../store/keys.js";
import { verifyRun } from "../../store/verify.js";
import type { Invocation } from "../action.js";
import { exitCodes } from "../exit-codes.js";

export default async function verify({
  args: [path = "gatespike-out"],
  options,
}: Invocation<{ key?: string }>): Promise<number> {
  const key = options.key === undefined ? undefined : readKey(options.key, "public");
  const { stored, results } = verifyRun(path, key);
  const { signed, finished } = stored.manifest;
  const signature = key
    ? "It is signed by that key."
    : signed
      ? "It is signed; --key checks by whom."
      : "It is not signed.";
  process.stdout.write(
    `${visible(path)} verifies: its digests hold, and its figures follow from its answers. ${signature}\n` +
      `It finished at ${finished}, with the verdict ${results.report.verdict}. \`gatespike check\` exits with the verdict.\n`,
  );
  return exitCodes.pass;
}
