import { blocker, isInRange, read } from "../readings.mjs";

// It lists the bad rows, and forgets to fail.
const bad = read(process.argv[2]).rows.filter((row) => !isInRange(row.celsius));
for (const row of bad) console.log(JSON.stringify(blocker("BAD_READING", row)));
