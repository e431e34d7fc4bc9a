// Reads the tests of a built dbt project as claims on the tables that they test.
import { createHash } from "node:crypto";
import type { Rule } from "../../src/plugin.js";
import { type ClaimDetails, Claims, type Rules } from "../preset_kit/claims.js";
import { neverHolds } from "../preset_kit/filter.js";
import { isOff, literalPattern, text, texts } from "../preset_kit/loose.js";
import { fieldsOf } from "../preset_kit/rules.js";
import type { BuiltProject, BuiltRelation, BuiltTest } from "./built.js";
import { codes } from "./codes.js";
import { constraintName, constraintRule, isKey, notEnforced } from "./constraints.js";
import {
  codeOf,
  fieldOf,
  filtersOf,
  isReference,
  namesOf,
  ownRules,
  rowsOf,
  singular,
  unitTest,
  unquoted,
} from "./model-tests.js";
import { type DbtProject, keyOf } from "./project.js";
import { comparedTable, type Test, testsOf, toleranceIn } from "./tests.js";

const longestFault = 240;

/** Why tests cannot run on it, if they cannot. */
function faultOf({ key, kind, table, fault }: BuiltRelation): string | undefined {
  if (table !== undefined) return undefined;
  const said = fault
    ?.replace(/\s+/g, " ")
    .slice(0, longestFault)
    .replace(/[ .]+$/, "");
  if (said) return `${key} has no table, since ${said}`;
  return kind === "source"
    ? `the source ${key} is not in the corpus. Make the database that holds it the corpus`
    : `${key} was not built`;
}

/** SQL ignores case. */
function spelled({ types = {} }: BuiltRelation, column: string): string | undefined {
  const names = Object.keys(types);
  const wanted = unquoted(column.trim());
  return names.includes(wanted)
    ? wanted
    : names.find((name) => name.toLowerCase() === wanted.toLowerCase());
}

/** A key may be an expression, as in `a || '-' || b`. Two records that agree in its columns agree in it. */
function columnsIn(relation: BuiltRelation, expression: string): string[] {
  const words = expression.replace(/'[^']*'/g, "").match(/"[^"]+"|[\p{L}_][\p{L}\p{N}_]*/gu) ?? [];
  return [...new Set(words.flatMap((word) => spelled(relation, word) ?? []))];
}

/** The rule with its columns as the table spells them, or why that cannot be. */
function onTable(rule: Rule | string, relation: BuiltRelation): Rule | string {
  if (typeof rule === "string" || rule.kind === "no-column") return rule;
  const fields: string[] = [];
  for (const column of fieldsOf(rule)) {
    const own = spelled(relation, column);
    const found = own ?? (rule.kind === "unique" ? columnsIn(relation, column) : []);
    if (found.length === 0)
      return column === "" ? "it names no column" : `${column} is no column of ${relation.key}`;
    fields.push(...[found].flat());
  }
  if ("fields" in rule) return { ...rule, fields } as Rule;
  return "field" in rule ? { ...rule, field: fields.join() } : rule;
}

class BuiltReader {
  readonly claims = new Claims();

  constructor(
    private readonly built: BuiltProject,
    private readonly digests: ReadonlyMap<string, string>,
  ) {}

  readTest(own: BuiltTest): void {
    const relations = own.reads.flatMap((id) => this.built.relations[id] ?? []);
    const relation = this.built.relations[own.on ?? ""];
    const digest = this.#digestOf(own, relations);
    const fault = [...(relation ? [relation] : []), ...relations].map(faultOf).find(Boolean);
    const values = [...Object.keys(own.written), "where"].map((key) => own.given[key]);
    const reads = relations.flatMap(({ table }) => table ?? []);
    const lead = fault ? undefined : { tables: reads, text: [own.sql, ...values].join("\n") };
    if (own.type === null || !relation) {
      const expect = { code: own.name, message: `^${literalPattern(own.name)}: ` };
      const names = { ...singular(own.name), expect };
      this.claims.leftOut.push({ ...names, reason: fault ?? names.reason, digest, lead });
      return;
    }
    const test: Test = {
      type: own.type,
      column: text(own.given.column_name),
      given: own.given,
      ignored: isOff(own.given.enabled) ? "it has `enabled: false`" : undefined,
    };
    const message = String.raw`^${literalPattern(own.name)}: .* \(on ${literalPattern(relation.key)}\)$`;
    const names = namesOf({ ...test, given: own.written }, relation.key);
    const before = this.claims.leftOut.length;
    this.add(test, relation, fault ?? this.#rules(test, relation, relations), {
      ...names,
      digest,
      expect: { code: codeOf(test), message },
    });
    for (const part of this.claims.leftOut.slice(before)) Object.assign(part, { digest, lead });
  }

  /** One that dbt never saw, because the key above it is misspelt. */
  readMisspelt(test: Test, key: string): void {
    const relation = this.#named(key, []);
    if (!relation) return;
    const message = String.raw`^\w*${literalPattern(codeOf(test))}_.* \(on ${literalPattern(key)}\)$`;
    this.add(test, relation, faultOf(relation) ?? this.#rules(test, relation, []), {
      ...namesOf(test, key),
      expect: { code: codeOf(test), message },
    });
  }

  readConstraint(constraint: BuiltProject["constraints"][number]): void {
    const { on, columns, isEnforced } = constraint;
    const relation = this.built.relations[on] as BuiltRelation;
    this.claims.add(faultOf(relation) ?? onTable(constraintRule(constraint), relation), {
      file: relation.table ?? "",
      written: constraintName(constraint, relation.key),
      idPrefix: `${relation.key} ${columns}`,
      expect: {
        code: isKey(constraint) ? codes.unique : codes.notNull,
        message: `^${literalPattern(relation.key)}: `,
      },
      ignored: isEnforced ? undefined : notEnforced,
    });
  }

  add(
    test: Test,
    relation: BuiltRelation,
    rules: Rules,
    about: Pick<ClaimDetails, "written" | "detail" | "expect" | "digest">,
  ): void {
    const field = fieldOf(test);
    const details: ClaimDetails = {
      ...about,
      file: relation.table ?? "",
      idPrefix: `${relation.key} ${field || texts(test.given.column_list).join(" ")}`,
      expect: { ...about.expect, ...(/^[\w ,]+$/.test(field) && { field }) },
      tolerance: toleranceIn(test),
      warns: text(test.given.severity).toLowerCase() === "warn",
      ignored: test.ignored,
    };
    if (filtersOf(test).some(neverHolds)) {
      const { written, detail, expect } = details;
      this.claims.leftOut.push({ written, detail, expect, reason: "", checksNothing: true });
      return;
    }
    const alternatives = rowsOf(test, (column) => spelled(relation, column));
    for (const rule of [rules].flat()) {
      const found = onTable(rule, relation);
      if (typeof found === "string") this.claims.add(found, details);
      else this.claims.addFiltered(found, details, alternatives);
    }
  }

  /** Two packages may each have a model of one name, so those that the test reads come first. */
  #named(written: string, among: readonly BuiltRelation[]): BuiltRelation | undefined {
    const key = keyOf(written) ?? written;
    const isLatest = (one: BuiltRelation): boolean => one.key.startsWith(`${key}.v`);
    const all = Object.values(this.built.relations);
    return (
      among.find((one) => one.key === key) ??
      among.findLast(isLatest) ??
      all.find((one) => one.key === key)
    );
  }

  #rules(test: Test, relation: BuiltRelation, reads: readonly BuiltRelation[]): Rules {
    if (!isReference(test)) {
      const compared = comparedTable(test);
      const isItself = compared !== undefined && this.#named(compared, reads) === relation;
      return isItself ? "it compares the table with itself" : ownRules(test);
    }
    const parent = this.#named(text(test.given.to), reads);
    if (!parent?.table) return `${text(test.given.to)} is no table of the project`;
    const key = spelled(parent, text(test.given.field));
    if (key === undefined) return `${text(test.given.field)} is no column of ${parent.key}`;
    return { kind: "reference", fields: [test.column], to: { file: parent.table, fields: [key] } };
  }

  /** Of all that the test's answers rest on. */
  #digestOf({ digest }: BuiltTest, reads: readonly BuiltRelation[]): string {
    const tables = reads.map(({ table = "", types, checksum }) => [
      [table, types, checksum],
      this.digests.get(table),
    ]);
    return createHash("sha256")
      .update(JSON.stringify([digest, tables]))
      .digest("hex");
  }
}

/** `digests` are those of the tables' contents. */
export function builtClaims(
  built: BuiltProject,
  digests: ReadonlyMap<string, string>,
  project: DbtProject,
): Claims {
  const reader = new BuiltReader(built, digests);
  for (const test of built.tests) reader.readTest(test);
  for (const { key, settings } of project.nodes) {
    for (const test of testsOf(settings)) if (test.isMisspelt) reader.readMisspelt(test, key);
  }
  for (const constraint of built.constraints) reader.readConstraint(constraint);
  reader.claims.leftOut.push(...built.unitTests.map(unitTest));
  return reader.claims;
}
