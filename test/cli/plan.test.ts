import { expect, test } from "vitest";
import { ordersProject } from "../support/orders.js";
import { gatespike } from "../support/project.js";

test("`plan` refuses a neighbouring cell that a run could not group by", async () => {
  const orders = (total) => ({ "data/orders.csv": `id;status;total\n1;open;${total}\n2;open;7\n` });
  const settings = { densities: [1] };
  const unclear = ordersProject(settings, orders("1,234"));
  for (const command of ["plan", "run"]) {
    const { code, stderr } = await gatespike(unclear, [command]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("1,234 may mean")]);
  }
  expect((await gatespike(ordersProject(settings, orders("1,25")), ["plan"])).code).toBe(0);
});
