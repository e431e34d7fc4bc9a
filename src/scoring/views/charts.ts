// The charts of score.html.
import { percent } from "../../base/text.js";
import {
  caption,
  legend,
  marker,
  type Point,
  plot,
  polyline,
  type Shape,
  segment,
} from "../../report/html/chart.js";
import { type Content, html } from "../../report/html/markup.js";
import type { Configuration } from "../configurations.js";
import type { CurvePoint } from "../discovery.js";
import { thinned } from "./run.js";
import { configurationName } from "./summary.js";

/** A point without a recall or a precision is not drawn. */
export function curveChart(curve: readonly CurvePoint[]): Content {
  const points = thinned(curve, 200).flatMap(({ recall, precision, threshold, operating }) => {
    if (recall === undefined || precision === undefined) return [];
    const words = `From confidence ${threshold}: recall ${percent(recall)}, precision ${percent(precision)}`;
    return [{ at: [recall, precision] as Point, words, threshold, operating }];
  });
  if (points.length === 0) return false;
  const declared = points.find(({ operating }) => operating);
  const xTicks = [0, 0.25, 0.5, 0.75, 1].map((at) => ({ at, label: percent(at) }));
  const drawn = plot(
    { description: "Precision against recall, at each confidence", xTitle: "recall", xTicks },
    [
      polyline(points.map(({ at }) => at)),
      points.length <= 40 && points.map(({ at, words }) => marker("ring", at, words)),
      declared &&
        html`<g class="good">${marker("dot", declared.at, `Operating point. ${declared.words}`)}</g>`,
      declared &&
        caption(
          declared.at,
          `operating point, ${declared.threshold}`,
          declared.at[0] > 0.5 ? "end" : "start",
          0,
          declared.at[1] > 0.3 ? 22 : -12,
        ),
    ],
  );
  return html`<figure><figcaption class="soft">precision</figcaption>${drawn}</figure>`;
}

const keys: [Shape, string][] = [
  ["dot", "mean recall, no escape"],
  ["cross", "not deployable"],
  ["ring", "rail not measured"],
  ["whisker", "lowest to highest run"],
];

function shapeOf({ deployable }: Configuration): Shape {
  if (deployable === undefined) return "ring";
  return deployable ? "dot" : "cross";
}

export function strictnessChart(configurations: readonly Configuration[]): Content {
  const placed = configurations.flatMap((one) =>
    one.strictness === undefined || !one.recall
      ? []
      : [{ ...one, strictness: one.strictness, recall: one.recall }],
  );
  if (placed.length < 2) return false;
  const levels = [...new Set(placed.map(({ strictness }) => strictness))];
  const low = levels[0] ?? 0;
  const high = levels.at(-1) ?? low;
  const across = (level: number): number =>
    high === low ? 0.5 : 0.08 + (0.84 * (level - low)) / (high - low);
  const marks = placed.map((one) => {
    const x = across(one.strictness);
    const { min, mean, max } = one.recall;
    const blocked = one.deployable === false;
    const name = configurationName(one) + (blocked ? " (not deployable)" : "");
    return html`<g class="${blocked ? "bad" : "good"}">${segment([x, min], [x, max], "whisker")}
      ${marker(shapeOf(one), [x, mean], `${name}: recall ${percent(mean)}`)}
      ${caption([x, mean], name, x > 0.7 ? "end" : "start", x > 0.7 ? -10 : 10, -8)}</g>`;
  });
  const xTicks = levels.map((level) => ({ at: across(level), label: String(level) }));
  const drawn = plot(
    {
      description: "Recall against strictness, for each configuration",
      xTitle: "strictness",
      xTicks,
    },
    marks,
  );
  return html`<figure class="good"><figcaption class="soft">recall</figcaption>${drawn}${legend(keys)}</figure>`;
}
