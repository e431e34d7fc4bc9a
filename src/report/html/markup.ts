// Builds HTML in which users' text stays text.
import { visible } from "../../base/text.js";

/** HTML that is safe as it stands. Wrap only the project's own constants by hand. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

const entities: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === undefined) return "";
  if (typeof content === "object") return content.map(sourceOf).join("");
  return visible(String(content)).replace(/[&<>"']/g, (found) => entities[found] ?? found);
}

/** A template in which every value stays text, in an element or a quoted attribute. `false` and `undefined` vanish. */
export function html(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(
    parts.map((part, at) => part.replace(/\n\s*/g, "\n") + sourceOf(values[at])).join(""),
  );
}
