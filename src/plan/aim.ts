// Points a corruptor at the rows that its fields name: records, or the items that a `*` stands for.
import type { Injection, Injector, Target } from "../data/corruptor.js";
import { UnknownField } from "../data/formats/faults.js";
import { hasStar } from "../data/items/pattern.js";
import { ItemTable, itemsOf } from "../data/items/table.js";

/** The field with a `*` that a corruptor asked this table for in vain, if that is why it failed. */
function starredField(error: unknown, table: string): string | undefined {
  if (error instanceof UnknownField)
    return error.table === table && hasStar(error.field) ? error.field : undefined;
  return error instanceof Error ? starredField(error.cause, table) : undefined;
}

/** The same defect, with the rows and paths of the records. Its donors stay items, as its site is. */
function concrete(items: ItemTable, site: number, injection: Injection): Injection {
  return {
    changes: injection.changes.flatMap((change) => items.concrete(change)),
    donors: injection.donors,
    collidesWith: injection.collidesWith,
    // A dose shows none of these, and some corruptors make them only when asked.
    get field() {
      const fields = injection.field?.split(", ");
      return fields?.map((field) => items.pathOf(site, field)).join(", ");
    },
    get before() {
      return injection.before;
    },
    get after() {
      return injection.after;
    },
  };
}

function overItems(items: ItemTable, injector: Injector): Injector {
  return {
    fields: injector.fields,
    sitesFrom: items,
    isSite: (item) => injector.isSite(item),
    inject: (item, draw) => concrete(items, item, injector.inject(item, draw)),
    cannotCoexist: injector.cannotCoexist?.bind(injector),
  };
}

/**
 * Only the corruptor knows which of its options are fields, and a key may really be named `*`. So it is given the
 * records first, and the items once it has asked for a field with `*` that the records lack.
 */
export async function aimed(
  target: Target,
  prepare: (target: Target) => Injector | Promise<Injector>,
): Promise<Injector> {
  const starred: string[] = [];
  let items: ItemTable | undefined;
  for (;;) {
    try {
      if (!items) return await prepare(target);
      const { file, corpus } = target;
      return overItems(items, await prepare({ file, corpus, table: items }));
    } catch (error) {
      const field = starredField(error, target.file);
      if (field === undefined) throw error;
      starred.push(field);
      const next = itemsOf(target.table, ...starred);
      if (next === items || !(next instanceof ItemTable)) throw error;
      items = next;
    }
  }
}
