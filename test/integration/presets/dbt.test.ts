import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { filesOf, noSharedData, repository, sharedData } from "../../support/project.js";
import { edited, example, expectControlFailed, expectWarmEqualsCold, measured } from "./support.js";

const birds = example("dbt");

describe("the example", () => {
  test("measures 1 on every gate", async () => {
    const { code, recalls, stderr } = await measured(birds, 2);
    expect(recalls, stderr).toEqual({ "id-unique": 1, "site-exists": 1 });
    expect(code).toBe(0);
  });

  test("is withheld when a test is broken", async () => {
    const broken = edited(birds, "models/schema.yml", "name: site_id", "name: stie_id");
    expectControlFailed(await measured(broken), /stie_id/);
  });

  test("gives the same replays warm and cold", () => expectWarmEqualsCold(birds));
});

test.skipIf(noSharedData)(
  "jaffle-shop's four kinds of test measure 1, and a warning is unenforced",
  async () => {
    const gate = (id, use, table, field, code, tested = field, more = {}) => {
      const file = `seeds/raw_${table}.csv`;
      return {
        id,
        corruptor: { use, file, field, ...more, expect: { code, file, field: tested } },
      };
    };
    const references = { file: "seeds/raw_customers.csv", field: "id" };
    const { code, recalls, reasons, stderr } = await measured({
      ...filesOf(join(repository, "test/fixtures/jaffle-dbt")),
      ...filesOf(join(sharedData, "jaffle-shop"), "seeds"),
      "gatespike.yaml": {
        version: 1,
        densities: [0.02],
        instances: 1,
        corpora: { jaffle: { path: "." } },
        validators: { dbt: { preset: "dbt" } },
        gates: [
          gate("unique", "duplicate-key", "customers", "id", "unique", "customer_id"),
          gate("present", "missing-value", "orders", "order_date", "not_null"),
          gate("known", "unknown-category", "payments", "payment_method", "accepted_values"),
          gate(
            "related",
            "dangling-reference",
            "orders",
            "user_id",
            "relationships",
            "customer_id",
            { references },
          ),
          gate("warned", "missing-value", "customers", "first_name", "not_null"),
        ],
      },
    });
    expect(recalls, stderr).toEqual({ unique: 1, present: 1, known: 1, related: 1, warned: 0 });
    expect([code, reasons("warned")]).toEqual([1, ["unenforced"]]);
  },
);
