import type { Expect } from "../config/schema.js";

export type Scalar = string | number | boolean | null;
export type Settings = Record<string, unknown>;
export type Where = Record<string, Scalar | Scalar[]>;

/** What a check says of the data, in no tool's words. */
export type Rule =
  | { kind: "required"; field: string; writtenAs?: string | undefined }
  | { kind: "key-present" | "column" | "no-column" | "integer" | "number" | "boolean"; field: string }
  | { kind: "date"; field: string; spelled?: boolean }
  | { kind: "unique"; fields: string[] }
  | { kind: "reference"; fields: string[]; to: { file: string; fields: string[] } }
  | { kind: "min" | "max"; field: string; bound: number | string; exclusive?: boolean }
  | { kind: "min-length" | "max-length"; field: string; length: number }
  | { kind: "enum"; field: string; values: Scalar[] }
  | { kind: "forbidden"; field: string; value: Scalar }
  | { kind: "pattern"; field: string; pattern: string }
  | { kind: "format"; field: string }
  | { kind: "order"; fields: [string, string] }
  | { kind: "min-rows" | "max-rows"; count: number }
  | { kind: "unique-records" | "no-other-columns" | "unchanged" };

/** How many bad records a check lets through. */
export type Tolerance = { share: number } | { count: number };

export interface Context {
  /** The data, from the folder that `init` writes in. */
  file: string;
  records?: string | undefined;
  /** The claim as its author would know it: "unique on orders.id". */
  written: string;
  expect: Expect;
  /** The start of the gate's id, where the tool has its own names for the table and the field. */
  subject?: string | undefined;
  where?: Where | undefined;
  tolerance?: Tolerance | undefined;
  /** Why the tool will not act on it. It gets its gate all the same: that is the find. */
  ignored?: string | undefined;
  warns?: boolean | undefined;
}

export type Claim = Rule & Context;

export interface LeftOut {
  written: string;
  reason: string;
}

/** The claims of one definition. */
export class Claims {
  readonly found: Claim[] = [];
  readonly leftOut: LeftOut[] = [];

  /** Text in place of the rules is the reason why there are none. */
  add(rules: Rules, context: Context): void {
    if (typeof rules === "string") this.skip(context.written, rules);
    else for (const rule of [rules].flat()) this.found.push({ ...rule, ...context });
  }

  skip(written: string, reason: string): void {
    this.leftOut.push({ written, reason });
  }
}

export type Rules = Rule | Rule[] | string;

/** Milliseconds on one ordinary core. */
interface Cost {
  start: number;
  call: number;
  /** Added to a call for each thousand cells. */
  cells: number;
  /** Added to a call that needs a fresh process. */
  fresh?: number;
}

/** One validator, with all that it claims. */
export interface Check {
  /** The file that the claims were read from. */
  definition: string;
  /** What tells it from another check of the same tool. */
  name: string;
  validator: Settings & { preset: string };
  /** The file or folder that the validator must be given. */
  corpus: string;
  claims: Claims;
  cost: Cost;
  /** Its blockers name their file. */
  namesFiles?: boolean;
  notes?: string[];
}

export const reasons = {
  custom: "only its author knows what breaks it",
  unknown: "no built-in corruptor is sure to break it",
  notLiteral: "its value is not written out in the definition",
  filter: "its filter is more than `field = value` or `field in (…)`",
};

export function fieldsOf(rule: Rule): string[] {
  return "fields" in rule ? rule.fields : "field" in rule ? [rule.field] : [];
}
