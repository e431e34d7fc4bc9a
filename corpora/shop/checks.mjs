// The shop's nightly checks. One of them is blind: run gatespike to see which, and where.
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** The shop's exports quote nothing, so splitting on commas is enough. */
function read(folder, file) {
  const [header, ...lines] = readFileSync(join(folder, file), "utf8").trim().split(/\r?\n/);
  const fields = header.split(",");
  return lines.map((line, index) => ({
    ...Object.fromEntries(line.split(",").map((cell, column) => [fields[column], cell])),
    place: { file, row: index + 1 },
  }));
}

const isDate = (text) => new Date(text).toJSON()?.slice(0, 10) === text;

export default function check(folder) {
  const blockers = [];
  const block = (code, record, field) => blockers.push({ code, ...record.place, field });
  const customerIds = new Set(read(folder, "customers.csv").map((customer) => customer.id));
  const orderIds = new Set();

  for (const order of read(folder, "orders.csv")) {
    if (orderIds.has(order.id)) block("DUPLICATE_ORDER", order, "id");
    orderIds.add(order.id);
    if (!isDate(order.placed_on)) block("BAD_DATE", order, "placed_on");
    // A sale at the till has no customer, so only online orders are looked up.
    if (order.channel === "web" && !customerIds.has(order.customer_id))
      block("UNKNOWN_CUSTOMER", order, "customer_id");
  }

  for (const payment of read(folder, "payments.csv")) {
    if (!(Number(payment.amount) > 0)) block("BAD_AMOUNT", payment, "amount");
  }
  return blockers;
}
