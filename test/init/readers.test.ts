import { describe, expect, it } from "vitest";
import { limitsOf } from "../../gates/soda/limits.js";
import { birds, fixture, initOf, packageOf } from "./support.js";

describe("Frictionless", () => {
  it("gives each constraint and key its corruptor and code", async () => {
    const fields = [
      { name: "id", type: "integer", constraints: { unique: true, minimum: 1, required: false } },
      { name: "site_id", type: "string", constraints: { jsonSchema: {} } },
      {
        name: "species",
        constraints: { required: true, pattern: "[a-z]*", enum: ["wren", "tern"], maxLength: 5 },
      },
      { name: "seen_on", type: "date", constraints: { maximum: "2030-01-01" } },
    ];
    const foreignKeys = [{ fields: "site_id", reference: { resource: "", fields: "id" } }];
    const { pairs, gates, leftOut } = await initOf({
      ...birds,
      ...packageOf(fields, { primaryKey: ["id", "site_id"], foreignKeys }),
    });
    expect(pairs).toEqual({
      "sightings-id-type": "wrong-type type-error",
      "sightings-id-unique": "duplicate-key unique-error",
      "sightings-id-min": "out-of-range minimum",
      "sightings-species-required": "missing-value required",
      "sightings-species-pattern": "pattern-mismatch pattern",
      "sightings-species-allowed": "unknown-category enum",
      "sightings-species-max-length": "too-long maxLength",
      "sightings-seen-on-date": "invalid-date type-error",
      "sightings-seen-on-max": "out-of-range maximum",
      "sightings-id-site-id-unique": "duplicate-key primary-key",
      "sightings-site-id-exists": "dangling-reference foreign-key",
      "t-columns": "dropped-column missing-label",
    });
    expect(gates["sightings-id-site-id-unique"].expect.field).toBe("id,site_id");
    expect(Object.keys(leftOut)).toEqual(["jsonSchema on t.site_id"]);
  });

  it("finds the descriptor of one resource under any name", async () => {
    const schema = { fields: [{ name: "species", constraints: { required: true } }] };
    const { pairs } = await initOf({ ...birds, "rules.yaml": { path: "sightings.csv", schema } });
    expect(pairs["sightings-species-required"]).toBe("missing-value required");
  });

  it("keeps a claim that is misspelt or misplaced, and says so", async () => {
    const fields = [
      { name: "id", unique: true, title: "Id" },
      { name: "species", constraint: { required: true } },
      { name: "birds", constraints: { minimun: 1 } },
    ];
    const { pairs, comments } = await initOf({
      ...birds,
      ...packageOf(fields, { primary_key: "id" }),
    });
    expect(Object.values(pairs)).toEqual([
      "duplicate-key unique-error",
      "missing-value required",
      "out-of-range minimum",
      "duplicate-key primary-key",
      "dropped-column missing-label",
    ]);
    for (const said of [
      "outside `constraints`",
      "`constraint` should",
      "`minimun` should",
      "`primary_key` should",
    ]) {
      expect(comments).toContain(said);
    }
  });

  it("writes a missing value as the schema spells it, and follows a schema's path", async () => {
    const { gates, config, leftOut } = await initOf({
      "p/s.csv": birds["sightings.csv"],
      "p/table.json": JSON.stringify({
        missingValues: ["-"],
        fields: [{ name: "id", constraints: { required: true } }],
      }),
      "p/datapackage.yaml": {
        resources: [
          { name: "s", path: "s.csv", schema: "table.json" },
          { name: "far", path: "https://example.org/far.csv" },
        ],
      },
    });
    expect(gates["s-id-required"]).toMatchObject({ use: "set-value", file: "s.csv", value: "-" });
    expect(config.corpora).toEqual({ p: { path: "p" } });
    expect(leftOut).toEqual({ "the resource far": "its data is not a local file" });
  });
});

describe("JSON Schema", () => {
  it("follows $ref, and picks the file with its columns", async () => {
    const { pairs, config, gates, leftOut } = await initOf({ ...birds, ...fixture("json-schema") });
    expect(config.corpora).toEqual({ sightings: { path: "sightings.csv" } });
    expect(pairs).toMatchObject({
      "sightings-id-required": "missing-value required",
      "sightings-no-other-columns": "extra-column additionalProperties",
      "sightings-species-allowed": "unknown-category enum",
      "sightings-birds-max": "out-of-range maximum",
      "sightings-seen-on-date": "invalid-date format",
    });
    expect(gates["sightings-id-min"]).toMatchObject({ use: "set-value", value: 0 });
    expect(Object.keys(leftOut)).toEqual(["multipleOf on site_id"]);
  });

  const people = [1, 2, 3].map((id) => ({ id, home: { zip: `100${id}` }, tags: ["a"], kids: [] }));
  const person = {
    type: "object",
    required: ["id"],
    properties: {
      id: { anyOf: [{ type: "integer" }, { type: "null" }] },
      home: { $ref: "home.json" },
      tags: { items: { enum: ["a", "b"] } },
    },
  };
  const home = JSON.stringify({
    type: "object",
    required: ["zip"],
    properties: { zip: { pattern: "^\\d+$" } },
  });

  it("reads nested fields, lists and other files", async () => {
    const { pairs, leftOut } = await initOf({
      "people.jsonl": people.map((one) => JSON.stringify(one)).join("\n"),
      "person.yaml": person,
      "home.json": home,
    });
    expect(pairs).toEqual({
      "people-id-required": "absent-key required",
      "people-id-type": "wrong-type type",
      "people-home-type": "set-value type",
      "people-home-zip-required": "absent-key required",
      "people-home-zip-pattern": "pattern-mismatch pattern",
      "people-tags-allowed": "unknown-category enum",
    });
    expect(leftOut).toEqual({});
  });

  it("reads a list's own claims, a list under a key, and a folder of documents", async () => {
    const list = { type: "array", uniqueItems: true, minItems: 1, items: person };
    const whole = await initOf({
      "people.json": JSON.stringify(people),
      "s.yaml": list,
      "home.json": home,
    });
    expect(whole.pairs).toMatchObject({
      "people-unique": "duplicate-record uniqueItems",
      "people-min-rows": "header-only minItems",
    });
    const keyed = await initOf({
      "people.json": JSON.stringify({ people }),
      "s.yaml": { type: "object", properties: { people: list } },
      "home.json": home,
    });
    expect(keyed.gates["people-id-type"]).toEqual({
      use: "wrong-type",
      records: "people",
      field: "id",
      expect: { code: "type" },
    });
    const documents = Object.fromEntries(
      people.map((one) => [`people/${one.id}.json`, JSON.stringify(one)]),
    );
    const apart = await initOf({ ...documents, "s.yaml": person, "home.json": home });
    expect(apart.config.corpora).toEqual({ people: { path: "people" } });
    expect(apart.gates["people-id-type"].file).toBe("*.json");
  });

  it("keeps a `required` that is misplaced, passes over an extension, and reads any line ends", async () => {
    const schema = {
      type: "object",
      properties: { species: { "x-unique": true }, id: {}, required: ["id"] },
    };
    const written = JSON.stringify(schema, null, 2).replaceAll("\n", "\r");
    const { pairs, comments } = await initOf({
      "t.csv": birds["sightings.csv"],
      "s.json": written,
    });
    expect(pairs).toEqual({ "t-id-required": "missing-value required" });
    expect(comments).toContain("it is inside `properties`");
  });

  it("ends on a schema that holds itself", async () => {
    const schema = {
      type: "object",
      allOf: [{ $ref: "#" }],
      properties: { id: { minimum: 1 }, next: { $ref: "#" } },
    };
    const { pairs } = await initOf({ "a.jsonl": '{"id":1,"next":{"id":2}}\n', "s.yaml": schema });
    expect(Object.keys(pairs)).toEqual(["a-id-min", "a-next-type", "a-next-id-min"]);
  });
});

describe("Great Expectations", () => {
  const suiteOf = (...expectations) => ({
    ...birds,
    "gx/expectations/s.json": JSON.stringify({ expectations }),
  });
  const notNull = (kwargs) => ({ type: "expect_column_values_to_not_be_null", kwargs });

  it("puts densities on both sides of `mostly`, and only suggests the policy", async () => {
    const { gate, comments } = await initOf(suiteOf(notNull({ column: "species", mostly: 0.9 })));
    expect(gate("sightings-species-required").densities).toEqual([0.05, 0.2]);
    expect(gate("sightings-species-required").policy).toBeUndefined();
    expect(comments).toContain("`policy: dosed` and `tolerance: 0.1`");
  });

  it("narrows a gate by a plain condition, and leaves out what it cannot be sure of", async () => {
    const { gates, leftOut } = await initOf(
      suiteOf(
        notNull({ column: "id", row_condition: 'species=="wren"' }),
        notNull({ column: "birds", row_condition: "id > 110" }),
        {
          type: "expect_column_values_to_be_between",
          kwargs: { column: "birds", min_value: { $PARAMETER: "least" } },
        },
      ),
    );
    expect(Object.values(gates).map(({ where }) => where)).toEqual([{ species: "wren" }]);
    expect(Object.values(leftOut)).toEqual([
      expect.stringContaining("filter"),
      expect.stringContaining("bound"),
    ]);
  });

  it("says which column no file has", async () => {
    const { leftOut } = await initOf(
      suiteOf(notNull({ column: "species" }), notNull({ column: "wings" })),
    );
    expect(leftOut["gx/expectations/s.json"]).toContain("sightings.csv, lacks wings");
  });
});

describe("pandera's YAML", () => {
  it.each([
    [
      "flat",
      {
        greater_than: { min_value: 0, raise_warning: true },
        in_range: { min_value: 1, max_value: 50 },
      },
    ],
    [
      "by name",
      {
        checks: {
          greater_than: { value: 0, options: { raise_warning: true } },
          in_range: { min_value: 1, max_value: 50 },
        },
      },
    ],
    [
      "listed",
      {
        checks: [
          { value: 0, options: { check_name: "greater_than", raise_warning: true } },
          { min_value: 1, max_value: 50, options: { check_name: "in_range" } },
        ],
      },
    ],
  ])("reads checks that are %s", async (_, checks) => {
    const columns = {
      birds: { dtype: "int64", coerce: true, ...checks },
      species: { dtype: "str", nullable: true },
    };
    const { pairs, comments } = await initOf({
      ...birds,
      "s.yaml": { schema_type: "dataframe", columns },
    });
    expect(pairs).toEqual({
      "sightings-birds-type": "wrong-type coerce_dtype",
      "sightings-birds-required": "missing-value not_nullable",
      "sightings-birds-min": "set-value greater_than",
      "sightings-birds-min-in-range": "out-of-range in_range",
      "sightings-birds-max": "out-of-range in_range",
      "sightings-columns": "dropped-column column_in_dataframe",
    });
    expect(comments.match(/only warns/g)).toHaveLength(1);
  });
});

describe("Soda", () => {
  it("reads a checks file", async () => {
    const { pairs, gates, gate, leftOut } = await initOf({ ...birds, ...fixture("soda3") });
    expect(pairs).toEqual({
      "sightings-min-rows": "header-only row_count",
      "sightings-species-required": "missing-value missing_count",
      "sightings-birds-required": "missing-value missing_percent",
      "sightings-id-unique": "duplicate-key duplicate_count",
      "sightings-birds-min": "out-of-range min",
      "sightings-species-allowed": "unknown-category invalid_count",
      "sightings-id-required": "missing-value missing_count",
      "sightings-site-id-required": "missing-value missing_count",
      "sightings-site-id-exists": "dangling-reference reference",
      "sightings-columns": "dropped-column schema",
    });
    expect(gates["sightings-columns"].field).toBe("seen_on");
    expect(gates["sightings-id-required"].where).toEqual({ species: "heron" });
    expect(gate("sightings-birds-required").densities).toEqual([0.1, 0.4]);
    expect(Object.keys(leftOut)).toEqual(["avg(birds) > 1 in sightings"]);
  });

  it("reads a contract, and finds a table of another name by its columns", async () => {
    const files = {
      "raw.csv": birds["sightings.csv"],
      "sites.csv": birds["sites.csv"],
      ...fixture("soda4"),
    };
    const { pairs, config, comments } = await initOf(files);
    expect(config.validators.soda.tables).toEqual({ sightings: "raw.csv", sites: "sites.csv" });
    expect(pairs).toMatchObject({
      "raw-site-id-exists": "dangling-reference invalid",
      "raw-birds-max": "out-of-range aggregate",
      "raw-id-site-id-unique": "duplicate-key duplicate",
      "raw-id-type": "wrong-type schema",
      "raw-min-rows": "header-only row_count",
    });
    expect(comments).toContain("the column has no `invalid` check");
  });

  it.each([
    ["= 0", false, { min: 0, max: 0 }],
    ["< 5%", false, { max: 5, excludesMax: true }],
    ["when > 5", true, { max: 5, excludesMax: false }],
    ["between (1 and 9", false, { min: 1, max: 9, excludesMin: true, excludesMax: false }],
    ["when not between 1 and 9", true, { min: 1, max: 9 }],
  ])("reads the threshold %s", (condition, alerts, limits) => {
    expect(limitsOf(condition, alerts)).toMatchObject(limits);
  });
});
