// Walks the XML parts of a workbook, and writes text into them.
import { SaxesParser } from "saxes";
import { GatespikeError } from "../../../base/errors.js";
import { broken } from "./archive.js";

export interface Element {
  /** Without its prefix. */
  name: string;
  /** With the prefix, as in "x:row". */
  written: string;
  attributes: Record<string, string>;
  parent: Element | undefined;
  start: number;
  /** The end of its opening tag. */
  inside: number;
  end: number;
  text: string;
}

/** Calls `visit` at the end of each element, so children come before their parent. */
export function walk(
  place: { shownAs: string; part: string },
  xml: string,
  visit: (element: Element) => void,
): void {
  const parser = new SaxesParser();
  let open: Element | undefined;
  const addText = (text: string): void => {
    if (open) open.text += text;
  };
  parser.on("opentag", ({ name: written, attributes }) => {
    const inside = parser.position;
    const name = written.slice(written.indexOf(":") + 1);
    const start = xml.lastIndexOf("<", inside - 1);
    open = { name, written, attributes, parent: open, start, inside, end: inside, text: "" };
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const element = open as Element;
    element.end = parser.position;
    open = element.parent;
    visit(element);
  });
  try {
    parser.write(xml).close();
  } catch (error) {
    if (error instanceof GatespikeError) throw error;
    throw broken(place.shownAs, `${place.part} is not well-formed XML`, error);
  }
}

/** The text of a run in a string. A phonetic reading is no part of it. */
export function runText({ name, parent, text }: Element): string {
  return name === "t" && parent?.name !== "rPh" ? unescaped(text) : "";
}

/** Excel's own escape for what XML cannot hold. */
export function unescaped(text: string): string {
  return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

export function escaped(text: string): string {
  return text.replace(/[&<>"\r]/g, (found) => `&#${found.charCodeAt(0)};`);
}
