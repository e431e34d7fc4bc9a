import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { SettingError } from "../../src/base/errors.js";
import { loadCatalogue } from "../../src/builtins/corruptors.js";
import { cases, customers, records } from "./cases.js";
import { formats } from "./formats.js";
import { aim } from "./harness.js";

const catalogue = await loadCatalogue();

const hex = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, bytes.toString("hex")]));
const changedIn = (now, was) =>
  Object.keys({ ...now, ...was }).filter((name) => !(now[name] && was[name]?.equals(now[name])));
const omit = (record, fields) =>
  Object.fromEntries(Object.entries(record).filter(([key]) => !fields.includes(key)));

async function check(promise, format, was, now, rows) {
  const changed = changedIn(now, was);
  expect(changed).not.toEqual([]);
  expect(changed.filter((name) => !name.startsWith("orders"))).toEqual([]);
  if (promise.bytes)
    return expect(changed.map((name) => promise.bytes(now[name], was[name]))).toEqual([true]);
  if (promise.breaks) {
    const growth = changed.reduce(
      (sum, name) => sum + Math.abs(now[name].length - was[name].length),
      0,
    );
    expect(growth).toBeLessThanOrEqual(12 * rows.length);
    return expect(format.read(now, "orders")).rejects.toThrow(promise.breaks);
  }
  const all = await format.read(was, "orders");
  const after = await format.read(now, "orders");
  if (promise.gives) return expect(after).toEqual(promise.gives(all, rows));
  if (promise.adds) {
    const source = await format.read(was, promise.source ?? "orders");
    const added = after.slice(all.length);
    expect(after.slice(0, all.length)).toEqual(all);
    expect(new Set(added.map(({ id }) => id)).size).toBe(rows.length);
    return expect(
      rows.filter((at) => added.some((one) => promise.adds(one, source[at], all))),
    ).toEqual(rows);
  }
  const rest = (list) =>
    list.map((record, at) => (rows.includes(at) ? omit(record, promise.fields) : record));
  expect(rest(after)).toEqual(rest(all));
  for (const at of rows)
    expect(promise.holds(after[at], all[at], all, at, after), JSON.stringify(after[at])).toBe(true);
}

it("has a promise for every corruptor of tables", () => {
  const { "A rule corpus": _, ...forTables } = catalogue;
  expect(Object.values(forTables).flatMap((group) => group.map(({ name }) => name))).toEqual(
    Object.keys(cases),
  );
});

describe.each(Object.entries(formats))("in %s", (_, format) => {
  const aimAt = async (use, orders) => {
    const promise = cases[use];
    const held = orders
      .slice(0, 4)
      .map((record) => ({ ...record, id: record.id + 50, note: `Held ${record.note}` }));
    const files = {
      ...format.write("orders", orders),
      ...(use === "dangling-reference" && format.write("customers", customers)),
      ...(promise.source && format.write("held", held)),
    };
    const settings =
      typeof promise.settings === "function" ? promise.settings(format) : promise.settings;
    return {
      files,
      ...(await aim(files, { use, file: format.name("orders"), ...settings }, format.reading)),
    };
  };
  const isRefused = (use) => Boolean(cases[use].refuses?.(format));

  it.each(Object.keys(cases).filter((use) => !isRefused(use)))(
    "%s makes its defect and no other, alone and in a dose",
    (use) => {
      const property = fc.asyncProperty(records, fc.string(), async (orders, seed) => {
        const { files, sites, draw, alone, dose, undone } = await aimAt(use, orders);
        const count = Math.min(2, sites.length);
        expect(count).toBeGreaterThan(0);
        const drawn = draw(count, seed);
        const rows = drawn.map(({ defect }) => defect.site - 1);
        await check(cases[use], format, files, alone(drawn[0]), rows.slice(0, 1));
        const together = count > 1 && dose(count, seed);
        if (together && !(together.unrealisable && cases[use].mayRefuseDose))
          await check(cases[use], format, files, together.files, rows);
        expect(hex(undone())).toEqual(hex(files));
      });
      return fc.assert(property, { numRuns: 1, endOnFailure: true });
    },
  );

  it.each(Object.keys(cases).filter(isRefused))(
    "%s is refused before any defect is drawn",
    async (use) => {
      await expect(aimAt(use, fc.sample(records, 1)[0])).rejects.toSatisfy(
        (error) => error instanceof SettingError && !/threw/.test(error.message),
      );
    },
  );
});
