// Reads a dbt project's tests, constraints and column types as claims on its seeds and file sources.
// Those of a project that was built are on its models, and built-claims.ts reads them.
import { posix } from "node:path";
import type { ClaimSet, ClaimsContext, Rule } from "../../src/plugin.js";
import { type ClaimDetails, Claims, detailOf, type Rules, reasons } from "../preset_kit/claims.js";
import { alternativesOf, neverHolds } from "../preset_kit/filter.js";
import { isOn, literalPattern, mapping, text, texts } from "../preset_kit/loose.js";
import { beside, stemOf } from "../preset_kit/paths.js";
import { fieldsOf, typed } from "../preset_kit/rules.js";
import type { BuiltProject } from "./built.js";
import { builtClaims } from "./built-claims.js";
import { codes } from "./codes.js";
import {
  constraintName,
  constraintRule,
  constraintsOf,
  isKey,
  notEnforced,
} from "./constraints.js";
import { testPattern } from "./exact-test.js";
import { forecastOf } from "./forecast.js";
import { codeOf, fieldOf, namesOf, singular, unitTest, unquoted } from "./model-tests.js";
import { DbtProject, keyOf, type Node } from "./project.js";
import { type Origin, type Relation, records } from "./sql.js";
import {
  comparedTable,
  rulesOf,
  type Test,
  testsOf,
  toleranceIn,
  withProjectConfig,
} from "./tests.js";

type About = Omit<ClaimDetails, "file">;

/** A cast could round a value back inside a bound, or fail before the test is reached. */
const survivesCast = ["required", "unique", "enum", "reference"];

/** These are about a table's records, and need name no column. */
const ofRecords = ["min-rows", "max-rows", "unchanged", "same-records"];

/** A defect of these kinds stops the build. */
const breaksBuild = ["column", "integer", "number", "boolean", "date"];

/** A rule on a model as one on the file that its columns or records come from, or why there is none. */
function traced(rule: Rule, relation: Relation): { rule: Rule; file: string } | string {
  const columns = fieldsOf(rule);
  const isOfRecords = ofRecords.includes(rule.kind) && columns.length === 0;
  const origins: Origin[] = [];
  for (const column of isOfRecords ? [records] : columns) {
    if (column === "" && !isOfRecords) return "it names no column";
    const origin = relation(column);
    if (typeof origin === "string") return origin;
    origins.push(origin);
  }
  if (origins.some(({ isCast }) => isCast) && !survivesCast.includes(rule.kind))
    return "the column is cast on its way to the test";
  if (breaksBuild.includes(rule.kind)) return "dbt would fail before it ran the test";
  const [first] = origins;
  if (!first) return reasons.unknown;
  const { file, field } = first;
  const fields = origins.map((origin) => origin.field).filter((one) => one !== records);
  if ("fields" in rule) return { file, rule: { ...rule, fields } as Rule };
  return { file, rule: "field" in rule ? { ...rule, field } : rule };
}

function addTraced(
  claims: Claims,
  relation: Relation,
  rules: Rules,
  about: About,
  filters: readonly string[] = [],
): void {
  const alternatives = alternativesOf(filters, (column) => {
    const origin = relation(column);
    return typeof origin === "string" ? undefined : origin.field;
  });
  for (const rule of [rules].flat()) {
    const found = typeof rule === "string" ? rule : traced(rule, relation);
    if (typeof found !== "string" && alternatives) {
      claims.addFiltered(found.rule, { ...about, file: found.file }, alternatives);
      continue;
    }
    const { written, detail, expect } = about;
    const reason = typeof found === "string" ? found : reasons.filter;
    claims.leftOut.push({
      written,
      detail,
      expect,
      reason,
      checksNothing: filters.some(neverHolds),
    });
  }
}

/** Why a test that compares two tables has no gate: a defect must reach only one of them. */
function comparisonFault(test: Test, node: Node, project: DbtProject): string | undefined {
  const written = comparedTable(test);
  if (written === undefined) return undefined;
  const own = project.relation(node.key)(records);
  const other = project.relation(keyOf(written) ?? written)(records);
  if (typeof own === "string") return own;
  if (typeof other === "string") return other;
  return own.file === other.file
    ? `both tables come from ${own.file}, so a defect there changes both`
    : undefined;
}

function referenceOf({ column, given }: Test, project: DbtProject): Rules {
  const parent = project.relation(keyOf(text(given.to)) ?? text(given.to))(text(given.field));
  if (typeof parent === "string") return parent;
  return { kind: "reference", fields: [column], to: { file: parent.file, fields: [parent.field] } };
}

/** What tells a test's message from that of the same test on another model. */
function testName({ type, given }: Test, { key, isSource }: Node): string {
  if (given.name) return `^${literalPattern(text(given.name))}:`;
  const [code, ...inPackage] = type.split(".").reverse();
  return testPattern([...inPackage, ...(isSource ? ["source"] : []), code].join("_"), key);
}

function readTest(claims: Claims, own: Test, node: Node, project: DbtProject): void {
  const test = withProjectConfig(own, project.settings, node.folders);
  const { given, ignored } = test;
  const column = unquoted(test.column);
  const code = codeOf(test);
  const field = fieldOf(test);
  const rules =
    code === "relationships"
      ? referenceOf({ ...test, column }, project)
      : (comparisonFault(test, node, project) ?? rulesOf({ ...test, column }));
  const about = {
    written: namesOf(test, node.key).written,
    detail: detailOf(own.given, ["arguments", "config", "column_name", "test_name"]),
    idPrefix: `${node.key} ${field || texts(given.column_list).join(" ")}`,
    expect: { code, ...(field && { field }), message: testName(test, node) },
    tolerance: toleranceIn(test),
    warns: text(given.severity).toLowerCase() === "warn",
    ignored,
  };
  const filters = [...texts(given.where), ...texts(given.row_condition)];
  addTraced(claims, project.relation(node.key), rules, about, filters);
}

function readConstraints(claims: Claims, { key, settings }: Node, project: DbtProject): void {
  const contract = mapping(mapping(settings.config).contract);
  const isEnforced =
    isOn(contract.enforced) ||
    /"enforced":true/.test(JSON.stringify(project.settings.models ?? ""));
  const ignored = isEnforced || project.enforcesInSql(key) ? undefined : notEnforced;
  for (const constraint of constraintsOf(settings)) {
    const field = constraint.columns.join();
    const expect = {
      ...(isKey(constraint) ? { code: codes.unique } : { code: codes.notNull, field }),
      message: `^${literalPattern(key)}: `,
    };
    const written = constraintName(constraint, key);
    const about = { written, idPrefix: `${key} ${field}`, expect, ignored };
    addTraced(claims, project.relation(key), constraintRule(constraint), about);
  }
}

async function seedClaims(project: DbtProject, tables: ClaimsContext["tables"]): Promise<Claims> {
  await project.open(tables);
  const claims = new Claims();
  for (const node of project.nodes) {
    for (const test of testsOf(node.settings)) readTest(claims, test, node, project);
    readConstraints(claims, node, project);
  }
  for (const [name, file] of project.seeds) {
    for (const [field, type] of Object.entries(project.columnTypes(name))) {
      const about = {
        file,
        written: `column_types on ${name}.${field}`,
        expect: { code: codes.columnTypes, field },
      };
      claims.add(project.isDisabled(name) ? `${name} is disabled` : typed(field, type), about);
    }
  }
  claims.leftOut.push(...project.singularTests.map(stemOf).map(singular));
  claims.leftOut.push(...project.unitTests.map(unitTest));
  return claims;
}

/** All the seeds, so that a test which is added later is on the corpus too. */
function corpusOf(
  definition: string,
  project: DbtProject,
  { found }: Claims,
  folder: ClaimsContext["folder"],
): string {
  const claimed = found.flatMap((claim) => [
    claim.file,
    ...(claim.kind === "reference" ? [claim.to.file] : []),
  ]);
  const files = [...claimed, ...project.seeds.values()];
  if (files.length > 0) return folder.around(files);
  const { sourceFiles } = project;
  return sourceFiles.length > 0 ? folder.around(sourceFiles) : posix.dirname(definition);
}

export async function readClaims(
  definition: string,
  { folder, tables, configured }: ClaimsContext,
): Promise<ClaimSet[]> {
  const project = new DbtProject(definition, folder);
  const built = configured?.built;
  const claims = built
    ? builtClaims(built.description as BuiltProject, built.digests, project)
    : await seedClaims(project, tables);

  const tests = project.nodes.flatMap(({ key, settings }) => testsOf(settings).map(() => key));
  const tested = new Set(tests);
  const isLayered = [...tested].some((key) =>
    [...project.ancestors(key)].some((above) => tested.has(above)),
  );
  const inTurn = isLayered || project.seedsAreSources;
  const defaults = inTurn ? { commands: ["seed", "run", "test"] } : {};
  const corpusAt = text(configured?.options.corpusAt);
  const note =
    "It seeds, runs and tests in turn, because `dbt build` would skip the tests below a failed one.";
  const testCount = tests.length + project.singularTests.length;
  return [
    {
      name: text(project.settings.name),
      options: { project: posix.dirname(definition), ...defaults },
      defaults,
      corpusAt: corpusAt ? beside(definition, corpusAt) : undefined,
      corpus: configured?.corpus ?? corpusOf(definition, project, claims, folder),
      claims: claims.found,
      leftOut: claims.leftOut,
      cost: {
        start: 5000,
        call: (inTurn ? 600 : 300) + 70 * project.size + 30 * testCount,
        cells: 10,
      },
      notes: isLayered ? [note] : [],
      onceBuilt: configured ? undefined : forecastOf(project, definition, folder),
    },
  ];
}
