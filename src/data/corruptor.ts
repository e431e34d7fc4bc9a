// What a corruptor is, and what it is given. These types are public.
import type * as z from "zod";
import type { Expect } from "../config/schema.js";
import type { Change } from "./change.js";
import type { Profile, Proposal } from "./profile.js";
import type { Table } from "./table.js";

/** What a corruptor may read. */
export interface Target {
  /** The file that the gate names, from the corpus's root. */
  readonly file: string;
  /** Its records. The changes of an injection apply to this table. */
  readonly table: Table;
  /** The gate's `where`, if it has one. A record outside it is no site, and a check may never look at it. */
  readonly where?: {
    /** The fields that it names. */
    readonly fields: readonly string[];
    /** Whether it takes in this row of `table`. */
    includes(row: number): boolean;
  };
  /** The other tables and files of the corpus. */
  readonly corpus: {
    readonly files: readonly string[];
    bytes(file: string): Buffer;
    table(file: string, reading?: { sheet?: string | number }): Promise<Table>;
  };
}

/** The instance that a defect belongs to. */
export interface Draw {
  /** In [0, 1). A corruptor may use no other randomness. */
  random(): number;
  /** Whether the instance drew this row as a site. A donor comes from the others when there is one. */
  isDrawn(row: number): boolean;
}

/** One defect. */
export interface Injection {
  changes: Change[];
  /** What to show. A single `set` or `unset` fills these in by itself. */
  field?: string;
  before?: string;
  after?: string;
  /** Rows that must stay as they are for this to be a defect. A dose that changes one is unrealisable. */
  donors?: number[];
  /** Further rows that a blocker may name under `sameRow`, beside the changed rows and the donors. */
  collidesWith?: number[];
}

export interface Injector {
  /** The fields that the defects change, for the coverage map. */
  fields?: string[];
  /** The table whose rows are the sites, if not the gate's own. Rows, `where` and donors then refer to it. */
  sitesFrom?: Table;
  /** Whether a real defect can be made in this record. A corruptor with `scope: "file"` is asked about row 1. */
  isSite(row: number): boolean;
  inject(row: number, draw: Draw): Injection;
  /** Why the defects at these rows would not all be defects together, if so. */
  cannotCoexist?(rows: readonly number[]): string | undefined;
}

export interface Corruptor<Options = unknown> {
  name: string;
  summary: string;
  /** Checks the gate's other keys. Without it, they are passed as they were written. */
  options?: z.ZodType<Options>;
  /** "file": one site by nature, such as a dropped column. The default is "record". */
  scope?: "record" | "file";
  /**
   * For `scope: "file"`: whether its bytes are those of the text inside a gzipped file, as for a corruptor of
   * records. Otherwise it reads and changes the bytes as they are stored.
   */
  unpacks?(options: Options): boolean;
  /** The blocker that it expects, when the gate gives none. */
  expect?: string | Expect;
  /** The file that it edits, when the gate names none. */
  file?: string;
  /** A harmless edit, for a gate's `decoys`. It cannot be a gate's corruptor. */
  harmless?: boolean;
  /** A small corpus and a gate's settings, from which the catalogue makes its before and after. */
  example?: { files: Record<string, string>; settings: Record<string, unknown> };
  /** The rules that a table keeps and that it can break, for `gatespike survey`. */
  survey?(profile: Profile): Proposal[];
  /** Called once for each gate. Throw a SettingError for options that do not fit the data. */
  prepare(target: Target, options: Options): Injector | Promise<Injector>;
}

export function defineCorruptor<Options = Record<string, unknown>>(
  corruptor: Corruptor<Options>,
): Corruptor<Options> {
  return corruptor;
}
