// Checks a harbour's boat trips. docs/tutorial.md finds what it misses, and mends it.
import { readFileSync } from "node:fs";

const trips = readFileSync("trips.csv", "utf8").trim().split("\n").slice(1);

for (const [index, trip] of trips.entries()) {
  const [kind, passengers] = trip.split(",");
  if (kind === "ferry" && Number(passengers) < 0) {
    console.error(`row ${index + 1}: passengers is negative`);
    process.exitCode = 1;
  }
}
