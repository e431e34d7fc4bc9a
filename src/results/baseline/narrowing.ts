// Whether a corpus's settings changed which records a gate covers.
import { counted } from "../../base/text.js";
import { exclusionOf } from "../../data/backends/files/exclude.js";
import { recordSettings } from "../../plan/definition.js";
import { follows } from "../../plan/edition.js";
import type { Outcomes } from "./outcomes.js";

const settingsOf = ({ terms }: Outcomes) => terms?.definition?.corpus ?? {};
const spelt = (value: unknown): string => JSON.stringify(value) ?? "not set";

type Settings = Record<string, unknown>;

function differences(old: Settings, now: Settings, label: (name: string) => string): string[] {
  return recordSettings
    .filter((name) => spelt(old[name]) !== spelt(now[name]))
    .map((name) => `${label(name)} was ${spelt(old[name])}, and is ${spelt(now[name])}`);
}

function readingChanges(old: Outcomes, now: Outcomes): string[] {
  if (!follows(old, "corpus-in-definition")) return [];
  const before = settingsOf(old);
  const after = settingsOf(now);
  // A part that is new, or gone, takes its own settings with it.
  const present = new Set(now.documents);
  const ofParts = (old.documents ?? [])
    .filter((file) => present.has(file))
    .flatMap((file) =>
      differences(
        before.files?.[file] ?? {},
        after.files?.[file] ?? {},
        (name) => `${name} of ${file}`,
      ),
    );
  return [...differences(before, after, (name) => `the corpus's ${name}`), ...ofParts];
}

/** Only files that the gate edited count, so that a log can be excluded freely. */
function exclusions({ documents = [] }: Outcomes, now: Outcomes): string[] {
  const excludedBy = exclusionOf(settingsOf(now).exclude);
  const gone = documents.filter((file) => excludedBy(file) !== undefined);
  if (gone.length === 0) return [];
  const files = counted(gone.length, "file");
  return [`\`exclude\` now leaves out ${files} that it edited, such as ${gone[0]}`];
}

/** In words. */
export function corpusChanges(old: Outcomes, now: Outcomes): string[] {
  if (!follows(now, "corpus-in-definition")) return [];
  return [...readingChanges(old, now), ...exclusions(old, now)];
}
