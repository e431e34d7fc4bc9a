// What dbt_build.py says of a project that it has built.
import type { Settings } from "../preset_kit/claims.js";
import type { Constraint } from "./constraints.js";

/** A model, seed, snapshot or source. */
export interface BuiltRelation {
  /** "orders", "legs.v1" or "raw.orders". */
  key: string;
  kind: string;
  /** Absent if the database does not have it. */
  table?: string;
  /** By column, as the database spells it. */
  types?: Record<string, string>;
  /** Of its own SQL. */
  checksum?: string | null;
  /** Why it has no table, where dbt said. */
  fault?: string | null;
}

export interface BuiltTest {
  /** dbt's name for it, which starts its blocker's message. */
  name: string;
  /** With its package. A singular test has none. */
  type: string | null;
  /** The id of the relation that it is written on. */
  on: string | null;
  reads: string[];
  /** Its arguments as they are written. */
  written: Settings;
  /** Its arguments with their Jinja filled in, and its config. */
  given: Settings;
  /** Its own, or that of its macro. */
  sql: string;
  /** Of its SQL, arguments, config, macros and variables. */
  digest: string;
}

export interface BuiltProject {
  /** By dbt's id. */
  relations: Record<string, BuiltRelation>;
  tests: BuiltTest[];
  constraints: (Constraint & { on: string; isEnforced: boolean })[];
  unitTests: string[];
}
