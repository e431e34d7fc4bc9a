// Makes the ids of gates, validators and corpora.

/** An id that is safe to type. */
export function idOf(...parts: readonly string[]): string {
  const words = parts.flatMap(
    (part) =>
      part
        .normalize("NFC")
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [],
  );
  return words.join("-") || "data";
}

/** Gives out each id once. */
export class Names {
  readonly #taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.#taken = new Set(taken);
  }

  take(...parts: readonly string[]): string {
    const wanted = idOf(...parts);
    let name = wanted;
    for (let count = 2; this.#taken.has(name); count++) name = `${wanted}-${count}`;
    this.#taken.add(name);
    return name;
  }
}
