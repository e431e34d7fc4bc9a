// `npm run bench`, or `npm run bench -- help module` for some. It prints a Markdown table.
import { rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { dbtAtModel } from "./dbt.mjs";
import { scratch } from "./harness.mjs";
import * as page from "./page.mjs";
import { plan } from "./plan.mjs";
import * as postgres from "./postgres.mjs";
import * as queue from "./queue.mjs";
import * as replays from "./replays.mjs";
import * as scale from "./scale.mjs";
import * as survey from "./survey.mjs";
import * as tools from "./tools.mjs";

const all = {
  ...replays,
  plan,
  ...scale,
  ...survey,
  ...tools,
  dbtAtModel,
  ...postgres,
  ...queue,
  ...page,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(all);

try {
  const unknown = names.find((name) => !Object.hasOwn(all, name));
  if (unknown)
    throw new Error(
      `There is no benchmark "${unknown}". There are: ${Object.keys(all).join(", ")}.`,
    );
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}\n`,
  );
  console.log("| work | measured | ratio | target | |\n| --- | --- | --- | --- | --- |");
  for (const name of names) {
    for (const { work, figures, ratio, target, met } of await all[name]()) {
      console.log(
        `| ${work} | ${figures} | ${ratio} | ${target} | ${met ? "met" : "**missed**"} |`,
      );
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
