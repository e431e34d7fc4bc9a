import { blocker, isInRange, read } from "../readings.mjs";

// It lists the bad rows, and fails.
const bad = read(process.argv[2]).rows.filter((row) => !isInRange(row.celsius));
for (const row of bad) console.log(JSON.stringify(blocker("BAD_READING", row)));
process.exitCode = bad.length > 0 ? 1 : 0;
