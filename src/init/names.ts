/** Gives out ids that are safe to type, each once. */
export class Names {
  readonly #taken = new Set<string>();

  take(...parts: readonly string[]): string {
    const words = parts.flatMap(
      (part) =>
        part
          .normalize("NFC")
          .toLowerCase()
          .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [],
    );
    const wanted = words.join("-") || "data";
    let name = wanted;
    for (let count = 2; this.#taken.has(name); count++) name = `${wanted}-${count}`;
    this.#taken.add(name);
    return name;
  }
}
