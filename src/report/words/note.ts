import type { Tone } from "./gates.js";

/** One thing that every report says. All of it is plain text, which each renderer escapes its own way. */
export interface Note {
  label: string;
  text: string;
  tone?: Tone;
  items?: string[];
  /** Something to run, kept on one line so that it can be copied. */
  command?: string;
}

export const readings: Note = {
  label: "Three readings of a low number",
  text: "",
  items: [
    "The corruptor is broader than the gate's remit: narrow it, or accept the scope.",
    "The gate is blind in the region sampled: fix the gate.",
    "The defect cannot be seen statically: build another channel.",
  ],
};
