import type { Results } from "../../results/schema.js";
import { renderTerminal } from "../terminal/render.js";
import { html } from "./markup.js";

export function renderHtml(results: Results): string {
  const lines = renderTerminal(results, { color: false, width: 100 }).split("\n");
  return html`<!doctype html><meta charset="utf-8"><title>gatespike</title><pre>${lines.map((line) => html`${line}\n`)}</pre>`
    .source;
}
