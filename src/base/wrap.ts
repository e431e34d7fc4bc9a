// Breaks text into lines of a given width.
import { visible } from "./text.js";

export interface Layout {
  width: number;
  /** What the first line starts with. */
  first: string;
  /** What the later lines start with. The default is `first`. */
  rest?: string;
  /** A global pattern for the pieces that stay whole, each with the spaces after it. The default is a word. */
  pieces?: RegExp;
}

/** Breaks at spaces only: an id or a path stays whole, so that it can be copied. */
export function wrapText(text: string, layout: Layout): string[] {
  const { width, first, rest = first, pieces = / *[^ ]+ */g } = layout;
  const lines: string[] = [];
  let indent = first;
  let line = "";
  for (const piece of visible(text).match(pieces) ?? []) {
    if (line && (indent + line + piece.trimEnd()).length > width) {
      lines.push(indent + line.trimEnd());
      indent = rest;
      line = "";
    }
    line += piece;
  }
  return [...lines, indent + line.trimEnd()];
}
