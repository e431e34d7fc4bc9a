// Collects the claims of one definition, and the reasons why others were left out.
import {
  type Claim,
  type ClaimsContext,
  type LeftOut,
  type Rule,
  SettingError,
} from "../../src/plugin.js";

export type Settings = Record<string, unknown>;
export type Scalar = string | number | boolean | null;
export type Where = NonNullable<Claim["where"]>;
export type Tolerance = NonNullable<Claim["tolerance"]>;

export type ProjectFolder = ClaimsContext["folder"];
export type ProjectTables = ClaimsContext["tables"];
export type Shape = Awaited<ReturnType<ProjectTables["fitting"]>>;

/** All of a claim but its rule. */
export type ClaimDetails = Omit<Claim, "kind">;

/** The rules of a check. Text in their place is the reason why there are none. */
export type Rules = Rule | Rule[] | string;

export class Claims {
  readonly found: Claim[] = [];
  readonly leftOut: LeftOut[] = [];

  add(rules: Rules, details: ClaimDetails): void {
    if (typeof rules === "string") {
      const { written, detail, expect, file, records, where } = details;
      this.leftOut.push({ written, detail, expect, file, records, where, reason: rules });
      return;
    }
    for (const rule of [rules].flat()) this.found.push({ ...rule, ...details });
  }

  /** Each alternative of a filter gets its own gates, so that a check which is blind in one of them shows. */
  addFiltered(rules: Rules, details: ClaimDetails, alternatives: Where[] | undefined): void {
    const isShared = details.tolerance && "share" in details.tolerance;
    const countsRows = [rules].flat().some((rule) => /-rows$/.test(Object(rule).kind));
    if (!alternatives) this.add(reasons.filter, details);
    else if (alternatives.length > 1 && (isShared || countsRows))
      this.add("it counts the records of several conditions together", details);
    else {
      for (const where of alternatives)
        this.add(rules, { ...details, where: Object.keys(where).length > 0 ? where : undefined });
    }
  }

  skip(written: string, reason: string): void {
    this.leftOut.push({ written, reason });
  }
}

/** A check's arguments as its `detail`, whatever order they were written in. */
export function detailOf(given: Settings, except: readonly string[] = []): string {
  return Object.entries(given)
    .filter(([key, value]) => value !== undefined && value !== null && !except.includes(key))
    .map(([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .sort()
    .join(", ");
}

export const reasons = {
  custom: "only its author knows what breaks it",
  unknown: "no built-in corruptor is sure to break it",
  notLiteral: "its value is not written out in the definition",
  filter: "its filter is more than `field = value` and `field in (…)`, joined by `and` or `or`",
};

/** What a reader throws for a definition that gives no validator. */
export const unusable = (reason: string, cause?: unknown): SettingError =>
  new SettingError([], reason, { cause });
