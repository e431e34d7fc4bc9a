// Finding the rules of a million rows.
import * as fs from "node:fs";
import { join } from "node:path";
import { folder, gatespike, memory, under } from "./harness.mjs";

const day = (number) => new Date(Date.UTC(2020, 0, number)).toISOString().slice(0, 10);

/** A budget of three calls is the controls alone, so the rest of the time is that of finding the rules. */
export async function survey() {
  const file = join(folder(), "orders.csv");
  const line = (id) =>
    `${id},C${(id * 7919) % 100_000},${day(id % 1500)},${day((id % 1500) + (id % 4))},${["placed", "shipped", "returned"][id % 3]},${(id % 9973) / 100},"Unit ${id % 977}, Harbour Road"\n`;
  fs.writeFileSync(file, "id,customer,placed_on,shipped_on,status,total,address\n");
  for (let from = 1; from <= 1_000_000; from += 10_000)
    fs.appendFileSync(file, Array.from({ length: 10_000 }, (_, at) => line(from + at)).join(""));
  const args = ["survey", "--budget", "3", "--json", "--", "true"];
  const result = await gatespike(join(file, ".."), args);
  const rules = JSON.parse(result.stdout).cells.length;
  const size = fs.statSync(file).size / 1e6;
  return [
    under(`Finding the ${rules} rules of a million rows (${memory(size)})`, result.seconds, 10),
    under("Its peak memory", result.megabytes, 3 * size + 150, memory),
  ];
}
