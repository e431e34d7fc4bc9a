// The map of the files and fields that a run put defects in.
import { tableWords, thousands } from "../../base/text.js";
import type { Report } from "../../results/schema.js";
import { untouchedParts } from "../words/run-notes.js";
import { type Content, html, type Markup } from "./markup.js";

const most = 120;

function capped<Item>(items: readonly Item[], draw: (item: Item) => Markup): Content {
  const rest = items.length - most;
  return [
    items.slice(0, most).map(draw),
    rest > 0 && html`<li class="soft">and ${thousands(rest)} more, in report.json</li>`,
  ];
}

const touched = (name: string): Markup => html`<li class="chip touched">● ${name}</li>`;
const untouched = (name: string): Markup => html`<li class="chip">○ ${name}</li>`;
const line = (name: Content, chips: Content): Markup =>
  html`<li class="file"><b>${name}</b><ul>${chips}</ul></li>`;

/** Each file and field, and whether any measured gate put a defect there. */
export function coverageMap({ coverage }: Report): Markup {
  const corpora = coverage.map(
    (one) => html`<section><h3>${one.corpus}</h3><ul class="coverage">
      ${capped(one.files, ({ file, touchedFields, untouchedFields }) =>
        line(tableWords(file), [
          capped(touchedFields, touched),
          capped(untouchedFields, untouched),
          touchedFields.length + untouchedFields.length === 0 && touched("the file"),
        ]),
      )}
      ${untouchedParts(one).map(([noun, names]) => line(`Unmeasured ${noun}s`, capped(names, untouched)))}</ul></section>`,
  );
  return html`<div class="card padded"><p class="soft"><span class="chip touched">● touched</span> a gate put defects there, whatever it caught.
    <span class="chip">○ unmeasured</span> no measured gate did, so this run says nothing about it.</p>${corpora}</div>`;
}
