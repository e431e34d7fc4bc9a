// A grouping sorts defects into levels, among which blind regions are sought.
import * as z from "zod";

export const groupingSchema = z.object({
  kind: z.enum([
    "position",
    "item",
    "file",
    "value",
    "emptiness",
    "sign",
    "script",
    "length",
    "size",
    "date",
  ]),
  subject: z.string().describe('What has the grouping, in words: "the old value of amount".'),
  field: z.string().optional(),
  indirect: z.literal(true).optional().describe("Of a field that the defect did not touch."),
  levels: z.array(z.string()).describe("In words. Ascending, for a kind that has an order."),
  tops: z
    .array(z.string())
    .optional()
    .describe("Where a level is a range: its last value, and `levels` its first."),
  codes: z.array(z.int().min(-1)).describe("Each defect's level, or -1 for none."),
});

/** One way to sort a gate's defects into groups. */
export type Grouping = z.infer<typeof groupingSchema>;
export type Levels = Pick<Grouping, "levels" | "tops" | "codes">;

/** Words for a key, given the first defect that has it. */
type Label<Key> = (key: Key, defect: number) => string;

const mostCategories = 64;

/** A key, with the first defect that has it, how many do, and the level that it is given. */
interface Group<Key> {
  key: Key;
  first: number;
  count: number;
  level: number;
}

/** The groups in the order that they are met, and each defect's. */
function grouped<Key>(keys: readonly (Key | undefined)[]) {
  const byKey = new Map<Key, Group<Key>>();
  const ofDefects = keys.map((key, defect) => {
    if (key === undefined) return undefined;
    let group = byKey.get(key);
    if (!group) {
      group = { key, first: defect, count: 0, level: -1 };
      byKey.set(key, group);
    }
    group.count++;
    return group;
  });
  return { groups: [...byKey.values()], codes: () => ofDefects.map((group) => group?.level ?? -1) };
}

/** Groups by the commonest keys. A key that one defect alone has can show no pattern, so it is not kept. */
export function categories(
  keys: readonly (string | undefined)[],
  label: Label<string> = (key) => key,
): Levels {
  const { groups, codes } = grouped(keys);
  const kept = groups
    .filter(({ count }) => count > 1)
    .sort((a, b) => b.count - a.count)
    .slice(0, mostCategories);
  kept.forEach((group, level) => {
    group.level = level;
  });
  return { levels: kept.map(({ key, first }) => label(key, first)), codes: codes() };
}

/** Groups in ascending order. Past `most` different keys, neighbours share a level. */
export function scale<Key extends number | string>(
  keys: readonly (Key | undefined)[],
  label: Label<Key>,
  most = Number.POSITIVE_INFINITY,
): Levels {
  const { groups, codes } = grouped(keys);
  groups.sort((a, b) => (a.key < b.key ? -1 : 1));
  const width = Math.max(1, Math.ceil(groups.length / most));
  groups.forEach((group, rank) => {
    group.level = Math.floor(rank / width);
  });
  const words = (keep: (rank: number) => boolean): string[] =>
    groups.filter((_, rank) => keep(rank)).map(({ key, first }) => label(key, first));
  return {
    levels: words((rank) => rank % width === 0),
    ...(width > 1 && {
      tops: words((rank) => (rank + 1) % width === 0 || rank === groups.length - 1),
    }),
    codes: codes(),
  };
}
