// The constraints of a dbt model, and the rule that each one states.
import type { Rule } from "../../src/plugin.js";
import { reasons, type Settings } from "../preset_kit/claims.js";
import { list, mapping, text, texts } from "../preset_kit/loose.js";

export interface Constraint {
  type: string;
  columns: string[];
}

export const notEnforced = "the model's contract is not enforced";

/** Those of a model and of its columns, as a schema file writes them. */
export function constraintsOf(model: Settings): Constraint[] {
  const writtenOn = (owner: Settings, column?: unknown): Constraint[] =>
    list(owner.constraints)
      .map(mapping)
      .map(({ type, columns }) => ({ type: text(type), columns: texts(columns ?? column) }));
  const columns = list(model.columns).map(mapping);
  return [...columns.flatMap((column) => writtenOn(column, column.name)), ...writtenOn(model)];
}

export const constraintName = ({ type, columns }: Constraint, model: string): string =>
  `the constraint ${type} on ${model}.${columns}`;

export const isKey = ({ type }: Constraint): boolean => type === "unique" || type === "primary_key";

/** Its rule, or the reason why it has none. */
export function constraintRule(constraint: Constraint): Rule | string {
  const { type, columns } = constraint;
  if (isKey(constraint)) return { kind: "unique", fields: columns };
  const isRequired = type === "not_null" && columns.length === 1;
  return isRequired ? { kind: "required", field: columns.join() } : reasons.unknown;
}
