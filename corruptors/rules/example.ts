// The rule corpus of the catalogue's examples.

const rule = {
  id: "R-1",
  text: "A reader may use a laptop.",
  subject: "readers",
  effect: "permit",
  action: "use-a-laptop",
  effectiveFrom: "2024-02-01",
  supersedes: [],
  citations: [{ document: "regulations.md" }],
};

const line = (record: object): string => `${JSON.stringify(record)}\n`;

/** A rule corpus of one rule, for the catalogue's before and after. */
export function example(file: string) {
  const files = {
    "corpus.json": line({ horizon: "2026-12-31" }),
    "regulations.md": `${rule.text}\n`,
    "rules.jsonl": line(rule),
    "assertions.jsonl": line({ id: "A-1", rule: "R-1", statement: "Each desk has a socket." }),
    "attestations.jsonl": line({ assertion: "A-1", by: "Reader Services", on: "2025-01-13" }),
  };
  return { files, settings: { file } };
}
