// A gate's recall at each density, as a chart and a table.
import { percent, requested } from "../../base/text.js";
import type { MeasuredArm, MeasuredGate } from "../../results/schema.js";
import {
  armCells,
  armHeadings,
  armInterval,
  armKey,
  caught,
  intervalWords,
  lowArmWords,
  outOf,
} from "../words/figures.js";
import { legend, marker, type Point, plot, polyline, segment } from "./chart.js";
import { type Content, html, type Markup } from "./markup.js";
import { table } from "./page.js";

/** Linear from zero, unless that would pile the low densities on one another. */
function densityAxis(arms: readonly MeasuredArm[]): { title: string; at(density: number): number } {
  const densities = arms.map((arm) => arm.realisedDensity);
  const low = Math.min(...densities);
  const high = Math.max(...densities);
  if (high / low <= 12) return { title: "density", at: (density) => (density / high) * 0.92 };
  return {
    title: "density (log scale)",
    at: (density) => 0.08 + (0.84 * Math.log(density / low)) / Math.log(high / low),
  };
}

function armMarks(arm: MeasuredArm, gate: MeasuredGate, x: number): Content {
  const { dosed } = arm;
  const interval = armInterval(arm, gate);
  // There may be thousands of instances, and those with one recall share a mark.
  const instances = [
    ...new Map(arm.instances.map((instance) => [instance.recall.toFixed(2), instance])).values(),
  ];
  return [
    segment([x, interval[0]], [x, interval[1]], "whisker"),
    instances.map((instance) =>
      marker("tick", [x, instance.recall], `draw ${instance.id}: ${caught(instance)}`, -11),
    ),
    "runs" in dosed &&
      marker(
        "diamond",
        [x, dosed.caught / dosed.runs],
        `copies caught with the defects together: ${outOf(dosed.caught, dosed.runs)}`,
        14,
      ),
    marker(
      "dot",
      [x, arm.recall],
      `${caught(arm)} caught (95% interval ${intervalWords(interval)})`,
    ),
  ];
}

function chart(gate: MeasuredGate): Markup {
  const arms = gate.arms.filter((arm) => arm.status !== "refused");
  const axis = densityAxis(arms);
  const axes = {
    description: `Recall of ${gate.id} by density. The table has the same figures.`,
    xTitle: axis.title,
    xTicks: arms.map(({ realisedDensity }) => ({
      at: axis.at(realisedDensity),
      label: percent(realisedDensity),
    })),
  };
  return plot(axes, [
    segment([0, gate.floor], [1, gate.floor], "threshold"),
    polyline(arms.map((arm): Point => [axis.at(arm.realisedDensity), arm.recall])),
    arms.map((arm) => armMarks(arm, gate, axis.at(arm.realisedDensity))),
  ]);
}

export function armTable(gate: MeasuredGate): Content {
  const rows = gate.arms.map((arm) => {
    if (arm.status === "refused")
      return html`<tr><td>${requested(arm.requestedDensity)}</td><td colspan="7">refused: ${arm.refusal.code}</td></tr>`;
    const low = (at: number) => armHeadings[at] === "recall" && arm.status === "not-sensitive";
    const cells = armCells(arm, gate).map((cell, at) =>
      low(at) ? html`<b class="low">▼ ${cell}</b>` : cell,
    );
    return html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  });
  return [
    table(`${gate.id} at each density`, armHeadings, rows, "figures"),
    gate.arms.some(({ status }) => status === "not-sensitive") &&
      html`<p class="soft"><b class="low">▼</b> below the floor of ${requested(gate.floor)}: ${lowArmWords(gate)}.</p>`,
  ];
}

/** The figures at each density as a table, and as a curve if there are two points to join. */
export function curve(gate: MeasuredGate): Markup {
  const points = gate.arms.flatMap((arm) => (arm.status === "refused" ? [] : arm.realisedDensity));
  const isCurve = new Set(points).size > 1;
  const key = legend([
    ["dot", "recall"],
    ["whisker", "95% interval"],
    ["tick", "one draw"],
    ["diamond", "together"],
    ["threshold", "floor"],
  ]);
  return html`<div class="curve">
    ${isCurve && html`<figure><h4>Detection curve</h4>${chart(gate)}${key}</figure>`}
    <div class="arms"><h4>At each density</h4>${armTable(gate)}
    <p class="soft">${armKey}</p></div>
    </div>`;
}
