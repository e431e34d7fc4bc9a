// The `exclude` globs of a corpus.
import picomatch from "picomatch";

/** Gives the glob that excludes a name, or a folder above it. */
export type Exclusion = (name: string) => string | undefined;

/** Names and globs start from the corpus's root. */
export function exclusionOf(globs: readonly string[] = []): Exclusion {
  const rules = globs.map((glob) => {
    const plain = glob.replace(/^(\.?\/)+|\/+$/g, "");
    return { glob, matches: picomatch([plain, `${plain}/**`], { dot: true }) };
  });
  return (name) => rules.find(({ matches }) => matches(name))?.glob;
}
