// Shows what a defect changed, as before and after.
import type { Values } from "../../plan/shown-types.js";
import { valuePair } from "../words/defects.js";
import { type Content, html } from "./markup.js";

export const editStyles = `del, ins { padding: 1px 5px; border-radius: 4px; background: var(--faint); font: 12.5px var(--mono); text-decoration: none; white-space: pre-wrap; unicode-bidi: isolate }
ins { background: color-mix(in srgb, var(--bad) 15%, var(--card)) }`;

export function editMarkup(edit: Values): Content {
  const pair = valuePair(edit, 90);
  return pair !== undefined && html`<del>${pair[0]}</del> → <ins>${pair[1]}</ins>`;
}
