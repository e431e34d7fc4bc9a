import { posix } from "node:path";
import { Claims, type Context, fieldsOf, type Rule, type Rules, reasons } from "../../claim.js";
import { folderAround, stemOf } from "../../folder.js";
import { isOn, list, literalPattern, mapping, text, texts } from "../../loose.js";
import { typed } from "../../rules.js";
import { whereOf } from "../filter.js";
import type { Reader } from "../reader.js";
import { DbtProject, keyOf, type Node } from "./project.js";
import type { Origin, Relation } from "./sql.js";
import { rulesOf, type Test, testsOf, toleranceIn } from "./tests.js";

type About = Omit<Context, "file">;

/** A cast could round a value back inside a bound, or fail before the test is reached. */
const survivesCast = ["required", "unique", "enum", "reference"];

/** Adds rules on a model's columns as claims on the file that those come from. */
function addTraced(claims: Claims, relation: Relation, rules: Rules, about: About, filter = ""): void {
  if (typeof rules === "string") claims.skip(about.written, rules);
  for (const rule of typeof rules === "string" ? [] : [rules].flat()) {
    const traced = fieldsOf(rule).map(relation);
    const origins = traced.filter((origin): origin is Origin => typeof origin !== "string");
    const [first] = origins;
    const where = whereOf(filter, (column) => {
      const origin = relation(column);
      return typeof origin === "string" ? undefined : origin.field;
    });
    const isRecast = origins.some(({ isCast }) => isCast) && !survivesCast.includes(rule.kind);
    const isOfValues = !["column", "integer", "number", "boolean", "date"].includes(rule.kind);
    const reason =
      traced.find((origin) => typeof origin === "string") ??
      (isRecast
        ? "the column is cast on its way to the test"
        : isOfValues
          ? undefined
          : "dbt would fail before it ran the test");
    if (reason || !first || !where) claims.skip(about.written, reason ?? (where ? reasons.unknown : reasons.filter));
    else {
      const fields = "fields" in rule ? { fields: origins.map(({ field }) => field) } : { field: first.field };
      claims.add({ ...rule, ...fields } as Rule, { ...about, file: first.file, where: filter ? where : undefined });
    }
  }
}

function referenceOf({ column, given }: Test, project: DbtProject): Rules {
  const parent = project.relation(keyOf(text(given.to)) ?? text(given.to))(text(given.field));
  if (typeof parent === "string") return parent;
  return { kind: "reference", fields: [column], to: { file: parent.file, fields: [parent.field] } };
}

/** The start of dbt's name for a test, which tells it from the same test on another model. */
function testName({ type, given }: Test, { key, isSource }: Node): string {
  if (given.name) return `^${literalPattern(text(given.name))}:`;
  const [code, ...inPackage] = type.split(".").reverse();
  return `^${literalPattern([...inPackage, ...(isSource ? ["source"] : []), code, key.replace(".", "_")].join("_"))}_`;
}

function readTest(claims: Claims, test: Test, node: Node, project: DbtProject): void {
  const { type, given, ignored } = test;
  const column = test.column.replace(/^"|"$/g, "");
  const code = type.split(".").at(-1) ?? "";
  const field = texts(given.combination_of_columns).join(",") || column;
  const rules = code === "relationships" ? referenceOf({ ...test, column }, project) : rulesOf({ ...test, column });
  const shared = mapping(project.settings.data_tests ?? project.settings.tests);
  const severity = given.severity ?? mapping(shared[text(project.settings.name)])["+severity"] ?? shared["+severity"];
  const about = {
    written: `${type} on ${[node.key, field].filter(Boolean).join(".")}`,
    subject: `${node.key} ${field || texts(given.column_list).join(" ")}`,
    expect: { code, ...(field && { field }), message: testName(test, node) },
    tolerance: toleranceIn(test),
    warns: text(severity).toLowerCase() === "warn",
    ignored,
  };
  const filter = [...texts(given.where), ...texts(given.row_condition)].join(" and ");
  addTraced(claims, project.relation(node.key), rules, about, filter);
}

function readConstraints(claims: Claims, { key, settings }: Node, project: DbtProject): void {
  const contract = mapping(mapping(settings.config).contract);
  const isEnforced = isOn(contract.enforced) || /"enforced":true/.test(JSON.stringify(project.settings.models ?? ""));
  const ignored = isEnforced || project.enforcesInSql(key) ? undefined : "the model's contract is not enforced";
  for (const owner of [...list(settings.columns).map(mapping), { constraints: settings.constraints }]) {
    for (const { type, columns } of list(owner.constraints).map(mapping)) {
      const fields = texts(columns ?? mapping(owner).name);
      const code = type === "primary_key" ? "unique" : text(type);
      const isMapped = code === "unique" || (code === "not_null" && fields.length === 1);
      const rule: Rule = code === "unique" ? { kind: "unique", fields } : { kind: "required", field: fields.join() };
      const expect = {
        code,
        ...(code === "not_null" && { field: fields.join() }),
        message: `^${literalPattern(key)}: `,
      };
      const about = {
        written: `the constraint ${text(type)} on ${key}.${fields}`,
        subject: `${key} ${fields}`,
        expect,
        ignored,
      };
      addTraced(claims, project.relation(key), isMapped ? rule : reasons.unknown, about);
    }
  }
}

export const dbt: Reader = {
  suspects: (file) => posix.basename(file) === "dbt_project.yml",
  async read(definition, { folder, tables }) {
    const project = new DbtProject(definition, folder);
    await project.open(tables);
    const claims = new Claims();
    const tested = new Set<string>();
    let tests = project.singularTests.length;
    for (const node of project.nodes) {
      for (const test of testsOf(node.settings)) {
        readTest(claims, test, node, project);
        tested.add(node.key);
        tests++;
      }
      readConstraints(claims, node, project);
    }
    for (const [name, file] of project.seeds) {
      for (const [field, type] of Object.entries(project.columnTypes(name))) {
        const about = { file, written: `column_types on ${name}.${field}`, expect: { code: "column_types", field } };
        claims.add(typed(field, type), about);
      }
    }
    for (const file of project.singularTests) claims.skip(`the test ${stemOf(file)}`, reasons.custom);

    const isLayered = [...tested].some((key) => [...project.ancestors(key)].some((above) => tested.has(above)));
    const inTurn = isLayered || project.seedsAreSources;
    const files = claims.found.flatMap((claim) => [claim.file, ...(claim.kind === "reference" ? [claim.to.file] : [])]);
    const note = "It seeds, runs and tests in turn, because `dbt build` would skip the tests below a failed one.";
    return [
      {
        definition,
        name: text(project.settings.name),
        validator: {
          preset: "dbt",
          project: posix.dirname(definition),
          ...(inTurn && { commands: ["seed", "run", "test"] }),
        },
        corpus: folderAround(files),
        claims,
        cost: { start: 5000, call: (inTurn ? 600 : 300) + 70 * project.size + 30 * tests, cells: 10 },
        notes: isLayered ? [note] : [],
      },
    ];
  },
};
