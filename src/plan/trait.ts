import * as z from "zod";

export const traitSchema = z.object({
  kind: z.enum(["position", "file", "value", "emptiness", "sign", "script", "length", "size", "date"]),
  subject: z.string().describe('What has the trait, in words: "the old value of amount".'),
  field: z.string().optional(),
  indirect: z.literal(true).optional().describe("Of a field that the defect did not touch."),
  levels: z.array(z.string()).describe("In words. Ascending, for a kind that has an order."),
  tops: z.array(z.string()).optional().describe("Where a level is a range: its last value, and `levels` its first."),
  codes: z.array(z.int().min(-1)).describe("Each defect's level, or -1 for none."),
});

/** One way to sort a gate's defects into groups. */
export type Trait = z.infer<typeof traitSchema>;
export type Grouping = Pick<Trait, "levels" | "tops" | "codes">;

/** Words for a key, given the first defect that has it. */
type Label<Key> = (key: Key, defect: number) => string;

const mostCategories = 64;

function firstAndCount<Key>(keys: readonly (Key | undefined)[]): [Key, { first: number; count: number }][] {
  const seen = new Map<Key, { first: number; count: number }>();
  keys.forEach((key, defect) => {
    if (key === undefined) return;
    const entry = seen.get(key);
    if (entry) entry.count++;
    else seen.set(key, { first: defect, count: 1 });
  });
  return [...seen];
}

function coded<Key>(keys: readonly (Key | undefined)[], levels: Map<Key | undefined, number>): number[] {
  return keys.map((key) => levels.get(key) ?? -1);
}

/** Groups by the commonest keys. A key that one defect alone has can show no pattern, so it is not kept. */
export function categories(keys: readonly (string | undefined)[], label: Label<string> = (key) => key): Grouping {
  const kept = firstAndCount(keys)
    .filter(([, { count }]) => count > 1)
    .sort(([, a], [, b]) => b.count - a.count)
    .slice(0, mostCategories);
  return {
    levels: kept.map(([key, { first }]) => label(key, first)),
    codes: coded(keys, new Map(kept.map(([key], level) => [key, level]))),
  };
}

/** Groups in ascending order. Past `most` different keys, neighbours share a level. */
export function scale<Key extends number | string>(
  keys: readonly (Key | undefined)[],
  label: Label<Key>,
  most = Number.POSITIVE_INFINITY,
): Grouping {
  const sorted = firstAndCount(keys).sort(([a], [b]) => (a < b ? -1 : 1));
  const width = Math.max(1, Math.ceil(sorted.length / most));
  const words = (keep: (rank: number) => boolean): string[] =>
    sorted.filter((_, rank) => keep(rank)).map(([key, { first }]) => label(key, first));
  return {
    levels: words((rank) => rank % width === 0),
    ...(width > 1 && { tops: words((rank) => (rank + 1) % width === 0 || rank === sorted.length - 1) }),
    codes: coded(keys, new Map(sorted.map(([key], rank) => [key, Math.floor(rank / width)]))),
  };
}
