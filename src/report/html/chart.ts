// The SVG parts that charts are drawn from.
import { type Content, html, type Markup } from "./markup.js";

/** From 0 to 1, rightwards and upwards. Marks are placed in percent, so a chart narrows and its text does not. */
export type Point = readonly [x: number, y: number];

export interface Tick {
  at: number;
  label: string;
}

const across = (x: number): string => `${Number((x * 100).toFixed(2))}%`;
const down = (y: number): string => across(1 - y);

export function segment([x1, y1]: Point, [x2, y2]: Point, className: string): Markup {
  return html`<line class="${className}" x1="${across(x1)}" y1="${down(y1)}" x2="${across(x2)}" y2="${down(y2)}"/>`;
}

export function polyline(points: readonly Point[], className = "trend"): Markup[] {
  return points.slice(1).map((point, at) => segment(points[at] ?? point, point, className));
}

const shapes = {
  dot: html`<circle class="dot" r="5.5"/>`,
  ring: html`<circle class="ring" r="5"/>`,
  diamond: html`<path class="diamond" d="M0-5 5 0 0 5-5 0z"/>`,
  cross: html`<path class="cross" d="M-5-5 5 5M5-5-5 5"/>`,
  tick: html`<circle class="tick" r="2.5"/>`,
  whisker: html`<path class="whisker" d="M0-7v14"/>`,
  threshold: html`<path class="threshold" d="M-6 0h13"/>`,
};

export type Shape = keyof typeof shapes;

/** A shape at a point, with words for a pointer that rests on it. `nudge` moves it sideways, in pixels. */
export function marker(shape: Shape, [x, y]: Point, title: string, nudge = 0): Markup {
  const drawn = nudge
    ? html`<g transform="translate(${nudge})">${shapes[shape]}</g>`
    : shapes[shape];
  return html`<svg x="${across(x)}" y="${down(y)}">${title && html`<title>${title}</title>`}${drawn}</svg>`;
}

export function caption(
  [x, y]: Point,
  text: string,
  anchor: "start" | "middle" | "end",
  dx = 0,
  dy = 0,
): Markup {
  return html`<text x="${across(x)}" y="${down(y)}" dx="${dx}" dy="${dy}" text-anchor="${anchor}">${text}</text>`;
}

export function legend(entries: readonly (readonly [Shape, string])[]): Markup {
  const key = (shape: Shape) =>
    html`<svg width="14" height="14" viewBox="-7 -7 14 14" aria-hidden="true">${shapes[shape]}</svg>`;
  return html`<ul class="legend">${entries.map(([shape, meaning]) => html`<li>${key(shape)}${meaning}</li>`)}</ul>`;
}

/** Drops the ticks that would run into the one before on a phone. */
function spaced(ticks: readonly Tick[]): Tick[] {
  const kept: Tick[] = [];
  for (const tick of ticks) if (tick.at - (kept.at(-1)?.at ?? -1) >= 0.13) kept.push(tick);
  return kept;
}

/** A plot whose vertical axis is a share, from 0% to 100%. `description` stands in for it in a screen reader. */
export function plot(
  axes: { description: string; xTitle: string; xTicks: readonly Tick[] },
  marks: Content,
): Markup {
  const grid = [0, 0.25, 0.5, 0.75, 1].map((y) => [
    segment([0, y], [1, y], "grid"),
    caption([0, y], `${y * 100}%`, "end", -6, 4),
  ]);
  const ticks = spaced(axes.xTicks).map(({ at, label }) =>
    caption([at, 0], label, "middle", 0, 20),
  );
  return html`<div class="plot"><svg width="100%" height="160" role="img" aria-label="${axes.description}">
    ${grid}${ticks}${caption([0.5, 0], axes.xTitle, "middle", 0, 38)}${marks}</svg></div>`;
}
