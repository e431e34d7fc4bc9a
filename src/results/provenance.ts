// What a score rests on, and what it does not measure.
import type { CorpusConfig } from "../config/corpus-schema.js";
import type { Provenance, Report } from "./schema.js";

export const doesNotMeasure: Report["doesNotMeasure"] = {
  custody: "Where the corpus came from, or whether it was right to accept it.",
  generalization: "How the gates do on other data, or on defects shaped unlike these.",
  absentClasses: "Any kind of defect that was not injected.",
  fromScratchDetection: "Whether a defect that nobody thought of beforehand would be found.",
};

const identities = {
  "public-documented": "public",
  synthetic: "synthetic",
  "held-out": "held-out",
} as const;

/** What a score on this corpus rests on. `held-out` is never assumed. */
export function provenanceOf(
  corpus: Pick<CorpusConfig, "class" | "sourceUrl"> & { digest: string },
): Provenance {
  const isPublic = /^https?:\/\//i.test(corpus.sourceUrl ?? "");
  const validationClass = corpus.class ?? (isPublic ? "public-documented" : "synthetic");
  const corpusIdentity = identities[validationClass];
  return {
    digest: corpus.digest,
    // Any other address may be a path of this machine.
    ...(isPublic && { sourceUrl: corpus.sourceUrl }),
    validationClass,
    ...(!corpus.class && !isPublic && { classAssumed: true }),
    corpusIdentity,
    ...(corpusIdentity === "public" && {
      contaminationCaveat:
        "This corpus is public. The checks, or a model behind them, may have been shaped on it, so the score may not carry over to unseen data.",
    }),
  };
}
