import type { Corruptor } from "../corpus/corruptor.js";

/** The corruptors that ship, under the catalogue's headings. */
export const catalogue: Record<string, Corruptor[]> = {};
