import { join } from "node:path";
import { filesOf, folder, read, repository, sharedData } from "./project.js";

/** A temporary copy of an example, so that no test writes into the checkout. */
export const example = (name) => folder(filesOf(join(repository, "corpora", name)));

const gate = (id, use, file, field, expect, more = {}) => ({
  id,
  corruptor: { use, file, field, expect, ...more },
});
const orders = "raw_orders.csv";

/** The files of a project that measures a script on jaffle-shop. */
export function jaffleProject() {
  const references = (file) => ({ references: { file, field: "id" } });
  return {
    ...filesOf(join(sharedData, "jaffle-shop"), "data"),
    "checks.mjs": read(repository, "test/fixtures/jaffle-checks.mjs"),
    "gatespike.yaml": {
      version: 1,
      densities: [0.1],
      instances: 1,
      corpora: { jaffle: { path: "data" } },
      validators: {
        checks: { command: ["node", "checks.mjs", "{corpus}"] },
      },
      gates: [
        gate("order-id", "duplicate-key", orders, "id", { code: "DUPLICATE_ID", sameRow: true }),
        gate(
          "order-customer",
          "dangling-reference",
          orders,
          "user_id",
          "UNKNOWN_CUSTOMER",
          references("raw_customers.csv"),
        ),
        gate("order-status", "unknown-category", orders, "status", "BAD_STATUS"),
        gate("order-date", "invalid-date", orders, "order_date", "BAD_DATE"),
        gate(
          "payment-order",
          "dangling-reference",
          "raw_payments.csv",
          "order_id",
          "ORPHAN_PAYMENT",
          references(orders),
        ),
      ],
    },
  };
}
