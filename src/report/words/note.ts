// The note: a remark that every kind of report can show.
import type { Tone } from "./gates.js";

/** One thing that every report says. All of it is plain text, which each renderer escapes its own way. */
export interface Note {
  label: string;
  text: string;
  tone?: Tone;
  items?: string[];
  /** Settings to paste, shown line by line as they are. */
  lines?: string[];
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
