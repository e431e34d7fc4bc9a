// A check that gets no gate must still be named.
import { describe, expect, it } from "vitest";
import { exactExpect } from "../../gates/dbt/exact-test.js";
import { birds, initOf, packageOf } from "./support.js";

const namesOf = ({ leftOut }) => Object.keys(leftOut).sort();

it("names each keyword of a JSON Schema", async () => {
  const items = {
    const: {},
    properties: {
      name: { type: "string" },
      gone: false,
      tags: { items: [{}, {}], additionalItems: false },
    },
    unevaluatedProperties: { type: "number" },
  };
  const rows = { items, contains: {} };
  const schema = { type: "object", required: ["rows", "by"], properties: { rows, by: {} } };
  const found = await initOf({
    "t.json": JSON.stringify({ rows: [{ name: "a", tags: ["x"] }], by: "me" }),
    "s.json": JSON.stringify(schema),
  });
  expect(found.gates["t-name-type"]).toMatchObject({ use: "set-value", value: 0 });
  expect(namesOf(found)).toEqual([
    "additionalItems on tags",
    "const",
    "contains",
    "the schema of by",
    "the schema of gone",
    "the schema of tags.1",
    "unevaluatedProperties",
  ]);
});

it("reads Frictionless's categories and parts, and names the checks of a remote resource", async () => {
  const id = { name: "id", constraints: { required: true } };
  const kind = { name: "kind", categories: [{ value: "a", label: "A" }, "b"] };
  const [parts] = packageOf([id, kind], {}, ["1.csv", "2.csv"])["datapackage.yaml"].resources;
  const remote = { name: "far", path: "https://example.org/far.csv", schema: { fields: [id] } };
  const found = await initOf({
    "1.csv": "id,kind\n1,a\n",
    "2.csv": "id,kind\n2,b\n",
    "datapackage.yaml": { resources: [parts, remote] },
  });
  expect(found.gates["t-kind-allowed"]).toMatchObject({
    file: "{1.csv,2.csv}",
    allowed: ["a", "b"],
  });
  expect(found.gates["t-id-required"].expect).toEqual({ code: "required", field: "id" });
  expect(namesOf(found)).toEqual(["required on far.id", "the fields of far"]);
});

it("names pandera's settings and registered checks", async () => {
  const columns = { id: { is_even: true, title: "Id" }, "^x": { regex: true } };
  const schema = { schema_type: "dataframe", columns, dtype: "int64", unique_column_names: true };
  expect(namesOf(await initOf({ ...birds, "s.yaml": schema }))).toEqual([
    "dtype",
    "is_even on id",
    "the column ^x",
    "unique_column_names",
  ]);
});

it("names each of Soda's checks that has no one table", async () => {
  const checks = {
    "checks for sightings": ["row_count > 0"],
    "for each dataset T": { datasets: ["s%"], checks: ["row_count > 0", "max(id) < 9"] },
    "reconciliation Prod": { checks: ["row_count diff = 0"] },
  };
  expect(namesOf(await initOf({ ...birds, "checks.yml": checks }))).toEqual([
    "max(id) < 9 in for each dataset T",
    "row_count > 0 in for each dataset T",
    "row_count diff = 0 in reconciliation Prod",
  ]);
});

describe("dbt", () => {
  it("lists the tests of versions, snapshots and disabled seeds, and unit tests", async () => {
    const columns = [{ name: "id", data_tests: ["unique"] }];
    const versions = [{ v: 1 }, { v: 2, columns: [{ include: "all", exclude: ["id"] }] }];
    const off = { off: { "+enabled": false, "+column_types": { id: "integer" } } };
    const found = await initOf({
      "dbt_project.yml": { name: "p", seeds: { p: off } },
      "seeds/a.csv": "id\n1\n2\n",
      "seeds/b.csv": "id\n1\n2\n",
      "seeds/off.csv": "id\n1\n2\n",
      "models/legs_v1.sql": "select * from {{ ref('a') }}",
      "models/legs.sql": "select * from {{ ref('b') }}",
      "models/old.sql": "select * from {{ ref('legs', v=1) }}",
      "models/new.sql": "select * from {{ ref('legs') }}",
      "models/s.yml": {
        models: [
          { name: "legs", columns, versions },
          { name: "old", columns },
          { name: "new", columns },
        ],
        seeds: [{ name: "off", columns }],
        unit_tests: [{ name: "adds_up", model: "old" }],
      },
      "snapshots/s.yml": { snapshots: [{ name: "history", columns }] },
    });
    expect(Object.entries(found.gates).map(([id, { file }]) => [id, file])).toEqual([
      ["legs-v1-id-unique", "a.csv"],
      ["old-id-unique", "a.csv"],
      ["new-id-unique", "b.csv"],
    ]);
    expect(found.leftOut).toEqual({
      "column_types on off.id": "off is disabled",
      "unique on off.id": "off is disabled",
      "unique on history.id": expect.stringContaining("is not a seed"),
      "the unit test adds_up": expect.stringContaining("rows of its own"),
    });
  });

  it.each([
    ["^unique_orders_", "unique_orders_id: Got 1 (on orders)", true],
    ["^unique_orders_", "unique_orders_enriched_id: Got 1 (on orders_enriched)", false],
    ["^unique_orders_enriched_", "unique_orders_enriched_id: Got 1 (on orders)", false],
    ["^source_unique_raw_orders_", "source_unique_raw_orders_id: Got 1 (on raw.orders)", true],
    ["^unique_orders_id:", "unique_orders_id: Got 1 (on orders)", true],
  ])("reads the message %s on %s", (message, said, isTaken) => {
    const exact = exactExpect({ code: "unique", field: "id", message });
    expect(new RegExp(exact.message).test(said)).toBe(isTaken);
  });
});
