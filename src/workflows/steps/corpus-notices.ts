// What a run says of its corpora before the first call.

import type { Corpus } from "../../data/backends/files/corpus.js";
import { largeCopyNotice } from "../../data/backends/files/large-copy.js";
import type { Planned } from "../../plan/plan.js";

/** Not an error, since a validator that is handed records can still use such settings. */
function unusedSettingsNotices(id: string, corpus: Corpus, { plan, project }: Planned): string[] {
  // A corruptor may name a second table in any of its options.
  const named = JSON.stringify([
    plan.gates.map(({ file }) => file),
    project.config.gates.map(({ corruptor }) => corruptor),
  ]);
  return Object.keys(corpus.settings.files ?? {})
    .filter((name) => !corpus.listing.files.has(name) && !named.includes(JSON.stringify(name)))
    .map(
      (name) =>
        `Corpus ${id} has settings for "${name}" under \`files\`, which no gate uses. Name one file by its path from the corpus's root, or spell a glob or folder as a gate's \`file\` does.`,
    );
}

export async function corpusNotices(planned: Planned): Promise<string[]> {
  const { plan, project } = planned;
  const notices: string[] = [];
  for (const id of new Set(plan.gates.map(({ corpus }) => corpus))) {
    const { onDisk } = await project.dataset(id);
    const gates = plan.gates.filter(({ corpus }) => corpus === id);
    const edited = new Set(gates.flatMap((gate) => gate.documents ?? gate.file));
    const largeCopy = largeCopyNotice(id, onDisk, edited);
    if (largeCopy) notices.push(largeCopy);
    notices.push(...unusedSettingsNotices(id, onDisk, planned));
  }
  return notices;
}
