// Gathers what the catalogue says of each built-in corruptor.
import { GatespikeError } from "../base/errors.js";
import { suggestion } from "../base/nearest.js";
import { loadCatalogue } from "../builtins/corruptors.js";
import type { Expect } from "../config/schema.js";
import type { Corruptor } from "../data/corruptor.js";
import { type ExampleEntry, runExample } from "./example.js";
import { type OptionEntry, optionsOf } from "./options.js";

/** All that the command and the docs say of one corruptor. */
export interface Entry {
  name: string;
  group: string;
  summary: string;
  scope: "record" | "file";
  harmless: boolean;
  expect?: string | Expect;
  options: OptionEntry[];
  example?: ExampleEntry;
}

async function entryOf(corruptor: Corruptor, group: string): Promise<Entry> {
  const { name, summary, scope = "record", harmless = false, expect } = corruptor;
  const options = optionsOf(corruptor.options);
  const example = await runExample(corruptor);
  return {
    name,
    group,
    summary,
    scope,
    harmless,
    ...(expect && { expect }),
    options,
    ...(example && { example }),
  };
}

const listed = Object.entries(await loadCatalogue()).flatMap(([group, all]) =>
  all.map((corruptor) => ({ corruptor, group })),
);

export function allEntries(): Promise<Entry[]> {
  return Promise.all(listed.map(({ corruptor, group }) => entryOf(corruptor, group)));
}

export function entryNamed(name: string): Promise<Entry> {
  const found = listed.find(({ corruptor }) => corruptor.name === name);
  if (found) return entryOf(found.corruptor, found.group);
  const names = listed.map(({ corruptor }) => corruptor.name);
  throw new GatespikeError(
    "unknown-corruptor",
    `unknown corruptor "${name}". ${suggestion(name, names)}`,
  );
}

export function byGroup(entries: readonly Entry[]): [string, Entry[]][] {
  const groups = new Set(entries.map(({ group }) => group));
  return [...groups].map((group) => [group, entries.filter((entry) => entry.group === group)]);
}
