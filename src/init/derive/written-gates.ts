// Finds the checks that a gate measures, when the gate was written and not derived.
import { isDeepStrictEqual } from "node:util";
import { SettingError } from "../../base/errors.js";
import { suggestion } from "../../base/nearest.js";
import { whereOf } from "../../config/load.js";
import type { Expect, GateConfig } from "../../config/schema.js";
import { type Check, isCalled } from "../checks.js";
import type { DraftGate } from "../draft.js";

/** What a gate on a check would have. A check that no corruptor is known to break has no `use`. */
interface Outline {
  checks: Check[];
  use?: string;
  file?: string;
  table?: unknown;
  field?: string;
  where?: unknown;
  expect: Expect;
}

const fieldOf = ({ field }: Record<string, unknown>): string | undefined =>
  field === undefined ? undefined : [field].flat().join();

const agree = (a: unknown, b: unknown): boolean => a === undefined || b === undefined || a === b;

/** One value means the same as a list of it. */
const filterText = (where: unknown): string =>
  Object.entries(where ?? {})
    .map(([field, values]) => JSON.stringify([field, [values].flat().map(String).sort()]))
    .sort()
    .join();

function couldMeasure(gate: Outline, check: Outline): boolean {
  const { code, field } = gate.expect;
  const named = field ?? gate.field;
  return (
    (code === undefined ? gate.use === check.use : code === check.expect.code) &&
    agree(gate.file, check.file) &&
    agree(gate.table, check.table) &&
    (agree(named, check.expect.field ?? check.field) || named === check.field)
  );
}

/** Each settles a doubt that the ones before it left. */
const preferences: ((gate: Outline, check: Outline) => boolean)[] = [
  (gate, check) => gate.expect.message === check.expect.message,
  (gate, check) => filterText(gate.where) === filterText(check.where),
  (gate, check) => gate.use === check.use,
  (gate, check) => gate.field === check.field,
];

export class WrittenGates {
  readonly #outlines: Outline[];

  /** `proposed` has the gates that these checks would be given. */
  constructor(
    private readonly checks: readonly Check[],
    private readonly proposed: readonly DraftGate[],
    private readonly exact: (expect: Expect) => Expect,
  ) {
    this.#outlines = [
      ...proposed
        .filter(({ isNearMiss }) => !isNearMiss)
        .map(({ measures, corruptor, claim }) => ({
          checks: measures,
          use: corruptor.use,
          file: corruptor.file as string | undefined,
          table: corruptor.table,
          field: fieldOf(corruptor),
          where: claim.where,
          expect: claim.expect,
        })),
      ...checks.flatMap((check) =>
        check.leftOut.flatMap(({ expect, where }) =>
          expect ? { checks: [check], where, expect } : [],
        ),
      ),
    ];
  }

  /** None, where it could be any of several. The gate's `check` then says which. */
  checksOf(gate: GateConfig): Check[] {
    if (gate.check !== undefined) return [this.#named(gate.check)];
    const expect = this.exact(gate.corruptor.expect ?? {});
    const where = whereOf(gate);
    const corruptor: unknown = JSON.parse(JSON.stringify({ ...gate.corruptor, where, expect }));
    const same = this.proposed.find((one) => isDeepStrictEqual(one.corruptor, corruptor));
    if (same) return same.measures;

    const { use, file, table } = gate.corruptor;
    const own: Outline = {
      checks: [],
      use,
      file,
      table,
      field: fieldOf(gate.corruptor),
      where,
      expect,
    };
    let fitting = this.#outlines.filter((check) => couldMeasure(own, check));
    for (const isPreferred of preferences) {
      const preferred = fitting.filter((check) => isPreferred(own, check));
      if (preferred.length > 0) fitting = preferred;
    }
    const isOne = new Set(fitting.map(({ checks }) => checks[0])).size === 1;
    return isOne ? fitting.flatMap(({ checks }) => checks) : [];
  }

  #named(name: string): Check {
    const check = this.checks.find((one) => isCalled(one, name));
    if (check) return check;
    const names = this.checks.map((one) => one.name);
    throw new SettingError(
      ["check"],
      `its validator has no check "${name}". ${suggestion(name, names)}`,
    );
  }
}
