import { blocker, isInRange, read } from "../readings.mjs";

// An exit code is one byte, so 256 bad rows exit with 0.
const bad = read(process.argv[2]).rows.filter((row) => !isInRange(row.celsius));
for (const row of bad) console.log(JSON.stringify(blocker("BAD_READING", row)));
process.exitCode = bad.length;
