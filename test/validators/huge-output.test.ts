// Needs half a gigabyte of disk.
import { constants } from "node:buffer";
import { expect, test } from "vitest";
import { answerOf } from "../support/validators.js";

test("a line of noise too long for any string hides no blocker", async () => {
  const size = constants.MAX_STRING_LENGTH + 2 ** 21;
  const command = `: {corpus}; head -c ${size} /dev/zero; echo; echo '{"code":"X"}'; exit 1`;
  expect(await answerOf({ command })).toEqual({ rejected: true, blockers: [{ code: "X" }] });
});
