import { SaxesParser } from "saxes";
import { renderHtml } from "../../src/report/html/render.js";
import { renderJunit } from "../../src/report/junit.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { renderTerminal } from "../../src/report/terminal/render.js";

export const brief = (results) => renderTerminal(results, { color: false, width: 80 });
export const terminal = (results) =>
  renderTerminal(results, { color: false, width: 80, verbose: true });

/** The elements and the text of an XML document. It throws if the document is not well-formed. */
export function parseXml(xml) {
  const parsed = { elements: [], text: "" };
  const parser = new SaxesParser();
  parser.on("opentag", (tag) => parsed.elements.push(tag));
  parser.on("text", (text) => (parsed.text += text));
  parser.write(xml).close();
  return parsed;
}

const entities = {
  "&#39;": "'",
  "&quot;": '"',
  "&lt;": "<",
  "&gt;": ">",
  "&amp;": "&",
  "&#8203;": "",
};
const decoded = (text) => text.replace(/&#?\w+;/g, (found) => entities[found]);
const oneLine = (text) => text.replace(/\s+/g, " ");

/** Each report as the words that a reader sees. */
export const readers = {
  terminal: (results) => oneLine(terminal(results)),
  html: (results) =>
    oneLine(decoded(renderHtml(results).replace(/<(style|script)>.*?<\/\1>|<[^>]*>/gs, " "))),
  markdown: (results) => oneLine(decoded(renderMarkdown(results).replace(/\\(.)/g, "$1"))),
  junit: (results) => oneLine(parseXml(renderJunit(results)).text),
};
