// The frame and the common parts of report.html and score.html.
import { createHash } from "node:crypto";
import { marks, type Tone } from "../words/gates.js";
import type { Note } from "../words/note.js";
import { chartStyles } from "./chart-styles.js";
import { type Content, html, Markup } from "./markup.js";
import { styles } from "./styles.js";

interface Page {
  title: string;
  /** Beside the name, at the top: the seed, or the fixture's id. */
  byline: Content;
  body: Content;
  /** Constants only: these two are not escaped. */
  css?: string;
  script?: string;
}

const allowed = (source?: string): string =>
  source ? `'sha256-${createHash("sha256").update(source).digest("base64")}'` : "'none'";

/** One file that asks for nothing. Its policy admits only its own style sheet and script, so no `style` attribute. */
export function page({ title, byline, body, css = "", script }: Page): string {
  const sheet = styles + chartStyles + css;
  const policy = `default-src 'none'; style-src ${allowed(sheet)}; script-src ${allowed(script)}; img-src data:; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <link rel="icon" href="data:,">
    <style>${new Markup(sheet)}</style>
    </head>
    <body>
    <header class="masthead">
    <b><svg viewBox="0 0 26 18" width="26" height="18" aria-hidden="true"><path d="M1 14h7l4-12 4 15 2-3h7"/></svg>gatespike</b>
    <span>${byline}</span>
    </header>
    <main>${body}</main>
    ${script && html`<script>${new Markup(script)}</script>`}
    </body>
    </html>
    `.source;
}

export const mark = (tone: Tone): Markup =>
  html`<span class="mark ${tone}" aria-hidden="true">${marks[tone]}</span>`;

/** The headline that a page opens on. */
export function banner(tone: Tone, headline: string, reason: Content): Markup {
  return html`<section class="banner ${tone}"><h1>${mark(tone)}${headline}</h1><p>${reason}</p></section>`;
}

/** A table that scrolls sideways on a phone. The class `figures` sets its cells to the right. */
export function table(
  label: string,
  headings: readonly string[],
  rows: Content,
  className = "",
): Markup {
  return html`<div class="scroll" role="region" aria-label="${label}" tabindex="0"><table class="${className}">
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows}</tbody></table></div>`;
}

function note({ label, text, tone = "plain", items = [], lines, command }: Note): Markup {
  const list = items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
  const run = command && html` <code class="command">${command}</code>`;
  const paste = lines && html`<p><code>${lines.map((line) => html`${line}<br>`)}</code></p>`;
  return html`<div class="${tone}"><dt>${label}</dt><dd>${text}${run}${list}${paste}</dd></div>`;
}

export function noteList(notes: readonly Note[]): Content {
  return notes.length > 0 && html`<dl class="notes">${notes.map(note)}</dl>`;
}
