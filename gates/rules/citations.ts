// The check that every citation can be read.
import { readFileSync, statSync } from "node:fs";
import { isAbsolute, join, normalize, sep } from "node:path";
import type { RuleGate } from "./format.js";
import { decoded } from "./read.js";

function isReadable(root: string, document: string): boolean {
  if (isAbsolute(document) || normalize(document).split(sep)[0] === "..") return false;
  try {
    const path = join(root, document);
    if (!statSync(path).isFile()) return false;
    const text = decoded(readFileSync(path));
    return text.trim() !== "" && !text.includes("\0");
  } catch {
    return false;
  }
}

export const citations: RuleGate = {
  code: "UNREADABLE_CITATION",
  problem: "A citation points at a document that the corpus cannot read.",
  faults({ root, rules }) {
    const cited = new Set(rules.flatMap((rule) => rule.citations.map(({ document }) => document)));
    const readable = new Set([...cited].filter((document) => isReadable(root, document)));
    return rules.flatMap((rule) =>
      rule.citations
        .filter(({ document }) => !readable.has(document))
        .map(({ document }) => ({
          at: rule,
          field: "citations",
          detail: `${rule.id} cites ${document}.`,
        })),
    );
  },
};
