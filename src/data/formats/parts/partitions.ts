// Gives the values in the names of Hive partitions their types.
import type { Partition } from "../../table.js";

const wholeNumber = /^(0|-?[1-9]\d{0,14})$/;

/** As in Spark and Arrow, a key whose values are all whole numbers holds numbers. */
export function typedPartitions(all: readonly ReadonlyMap<string, string>[]): Partition[] {
  const textKeys = new Set<string>();
  for (const partition of all)
    for (const [key, text] of partition) if (text && !wholeNumber.test(text)) textKeys.add(key);
  const typed = ([key, text]: [string, string]): [string, Partition[string]] => {
    if (text === "") return [key, null];
    return [key, textKeys.has(key) ? text : Number(text)];
  };
  return all.map((partition) => Object.fromEntries(Array.from(partition, typed)));
}
