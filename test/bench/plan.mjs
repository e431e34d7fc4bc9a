// What planning costs as gates grow in number.
import { atMost, folder, gatespike, inTurns, memory, under } from "./harness.mjs";

const names = Array.from({ length: 50 }, (_, index) => `c${index}`);

/** 1,000 records of 50 columns, 216 KB: numbers of several sizes, and a few categories. */
function table() {
  const cell = (row, column) =>
    column % 5 === 4
      ? ["new", "open", "paid", "lost"][(row * column + (row >> 3)) % 4]
      : (row * 7919 + column * 104_729) % [9973, 997, 9973, 401][column % 5];
  const line = (_, row) => `${names.map((_, column) => cell(row, column)).join()}\n`;
  return `${names.join()}\n${Array.from({ length: 1000 }, line).join("")}`;
}

/** Three kinds in turn, over all the columns. */
function corruptorOf(index) {
  const column = index % names.length;
  const field = names[column];
  if (index % 3 === 0) return { use: "missing-value", field };
  if (index % 3 === 1) return { use: "duplicate-key", field };
  return column % 5 === 4
    ? { use: "unknown-category", field }
    : { use: "out-of-range", field, min: -index };
}

/** The sampling is the default. */
const manyGates = (count) =>
  folder({
    "wide.csv": table(),
    "check.mjs": "export default () => [];",
    "gatespike.yaml": {
      version: 2,
      corpora: { wide: { path: "wide.csv" } },
      validators: { check: { module: "./check.mjs" } },
      gates: Array.from({ length: count }, (_, index) => ({
        id: `gate-${index}`,
        corruptor: { ...corruptorOf(index), expect: "BAD" },
      })),
    },
  });

export async function plan() {
  const [few, many, most] = await inTurns(
    3,
    ...[3, 300, 1000].map(manyGates).map((root) => () => gatespike(root, ["plan"])),
  );
  return [
    atMost("`plan` for 300 gates on one table, against 3", many.seconds, few.seconds, 5),
    under("`plan` for 1,000 gates: peak memory", most.megabytes, 300, memory),
  ];
}
