import { expect, test } from "vitest";
import { folder, gatespikeProcess } from "../support/project.js";
import { orders, promoteAndWeaken } from "../support/promotion.js";
import { python } from "../support/tools.js";

const script = `awk -F, '
NR > 1 && $1 == "" { print "line " NR ": the id is empty"; bad++ }
NR > 1 && $2 ~ /^-/ { print "order " $1 " has a negative total: " $2; bad++ }
END { print bad + 0 " problems"; exit bad > 0 }' orders.csv
`;

const tests = `import csv

ROWS = list(csv.DictReader(open("orders.csv")))

def test_has_id(): assert all(row.get("id") != "" for row in ROWS)
def test_total(): assert not [row for row in ROWS if (row.get("total") or "").startswith("-")]
`;

test("a plain script: after survey --write and a baseline, a deleted check blocks by name", async () => {
  const root = folder({ "orders.csv": orders, "check.sh": script });
  const args = ["--", "sh", "check.sh"];
  const blocking = await promoteAndWeaken(root, gatespikeProcess, args, "check.sh", /.*negative.*/);
  expect(blocking).toEqual(["orders-total-out-of-range"]);
});

test("pytest: after survey --write and a baseline, a deleted test blocks by name", async () => {
  const root = folder({ "orders.csv": orders, "test_orders.py": tests });
  const args = ["--", "env", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", python, "-m", "pytest", "-q"];
  const blocking = await promoteAndWeaken(
    root,
    gatespikeProcess,
    args,
    "test_orders.py",
    /def test_total.*/,
  );
  expect(blocking).toEqual(["orders-total-out-of-range"]);
}, 300_000);
