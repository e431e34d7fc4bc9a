import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { jaffleProject } from "../support/examples.js";
import { folder, noSharedData, read, run } from "../support/project.js";

const orderGates = ["order-customer", "order-date", "order-id", "order-status"];

/** The script as a module, which needs no process for each call. */
function asModule(ordersToRead) {
  const files = jaffleProject();
  files["module.mjs"] =
    `import check from "./checks.mjs"; export default (corpus) => check(corpus, ${ordersToRead});`;
  files["gatespike.yaml"].validators = { checks: { module: "./module.mjs" } };
  return files;
}

function asCommand() {
  const files = jaffleProject();
  files["gatespike.yaml"].replayLimit = 1;
  return files;
}

describe.skipIf(noSharedData)("a script on jaffle-shop", () => {
  it.each([
    ["command", asCommand],
    ["module", () => asModule(Infinity)],
  ])("measures 1 on keys, references, categories and dates, as a %s", async (_, files) => {
    const { code, report } = await run(folder(files()));
    expect(report.gates.map(({ id, recall }) => [id, recall])).toEqual(
      [...orderGates, "payment-order"].map((id) => [id, 1]),
    );
    expect([code, report.verdict]).toEqual([0, "pass"]);
  });

  it("reading only 30 orders, catches exactly the defects that lie among them", async () => {
    const files = asModule(30);
    files["gatespike.yaml"].densities = [0.25];
    // Few duplicates have both their record and their donor among 30 of 99, so half of the sites are tried.
    Object.assign(files["gatespike.yaml"].gates[0], { densities: [0.5] });
    const project = folder(files);
    const { code, stdout, replays, gate } = await run(project);
    expect(code).toBe(1);
    expect(stdout).toContain("the gate is blind here");
    expect(gate("payment-order").recall).toBe(1);

    const ids = parse(read(project, "data/raw_orders.csv"), { columns: true }).map(({ id }) => id);
    const donorOf = (replay) => (replay.gate === "order-id" ? [ids.indexOf(replay.after) + 1] : []);
    const isRead = (replay) =>
      [replay.row, ...donorOf(replay)].every((row) => row >= 1 && row <= 30);
    for (const id of orderGates) {
      const own = replays.filter((replay) => replay.gate === id);
      expect(gate(id).status).toBe("not-sensitive");
      expect(gate(id).hits).toBeGreaterThan(0);
      expect(own.map(({ outcome }) => outcome)).toEqual(
        own.map((replay) => (isRead(replay) ? "hit" : "miss")),
      );
    }
    expect(
      replays.some((replay) => replay.gate === "order-id" && replay.row <= 30 && !isRead(replay)),
    ).toBe(true);
  });
});
