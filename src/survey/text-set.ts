// A set of texts that keeps only their hashes, so that a million keys are not a million strings.

/** 53 bits, and never 0. */
function hashOf(text: string): number {
  let low = 0x811c9dc5;
  let high = text.length;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 13), 0x9e3779b1) + text.charCodeAt(at);
  }
  return (high >>> 11) * 2 ** 32 + ((low ^ (low >>> 15)) >>> 0) || 1;
}

export class TextSet {
  #slots = new Float64Array(64);
  #size = 0;

  /** False if the text was there already. */
  add(text: string): boolean {
    const hash = hashOf(text);
    const slot = this.#slotOf(hash);
    if (this.#slots[slot] === hash) return false;
    this.#slots[slot] = hash;
    this.#size++;
    if (this.#size > 0.8 * this.#slots.length) this.#grow();
    return true;
  }

  has(text: string): boolean {
    return this.#slots[this.#slotOf(hashOf(text))] !== 0;
  }

  #slotOf(hash: number): number {
    const slots = this.#slots;
    let slot = (hash >>> 0) % slots.length;
    while (slots[slot] !== 0 && slots[slot] !== hash) slot = (slot + 1) % slots.length;
    return slot;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Float64Array(2 * old.length + 1);
    for (const hash of old) if (hash !== 0) this.#slots[this.#slotOf(hash)] = hash;
  }
}
