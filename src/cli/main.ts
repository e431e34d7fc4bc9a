#!/usr/bin/env node
// The `gatespike` program: one command line, in a guarded process of its own.
import { setFlagsFromString } from "node:v8";
import { runCommandLine } from "./command-line.js";
import { guardProcess } from "./guards.js";

const { signal, exit } = guardProcess();

// By default V8 lets the garbage of large doses pile up to four times the live heap. This waits until
// the command is loaded, since after any change of flags Node has to compile its own modules anew.
const limitGarbage = (): void => setFlagsFromString("--heap-growing-percent=25");

await exit(await runCommandLine(process.argv.slice(2), signal, limitGarbage));
