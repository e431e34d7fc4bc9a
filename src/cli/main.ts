#!/usr/bin/env node
import { codeOf } from "../base/errors.js";
import { fail } from "./action.js";
import { exitCodes } from "./exit-codes.js";
import { program } from "./program.js";

// Node's own exit code for a crash is 1, which here means "blocked".
process.on("uncaughtException", (error) => process.exit(fail(error)));
// A reader that stops early (`| head`) must not change the verdict.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (codeOf(error) !== "EPIPE") process.exit(exitCodes.failed);
  });
}

await program.parseAsync();
