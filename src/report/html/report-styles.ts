// The styles that only report.html needs.
import { editStyles } from "./edit.js";

/** For report.html alone. */
export const reportStyles = `
.overview :is(th, td) { padding: 9px 12px }
.overview :is(td, thead th:not(:first-child)) { text-align: right; white-space: nowrap }
.overview tr > :first-child { padding-left: 24px }
.overview tr > :last-child { padding-right: 24px }
.overview tbody th { display: flex; align-items: baseline; font-weight: 600; overflow-wrap: anywhere }
.overview a { margin-right: 8px; color: inherit; text-decoration-color: var(--line) }
.overview .gauge { width: 26% }
.overview th.gauge > span { display: inline-block; width: 33.3% }
.overview th.gauge > :first-child { text-align: left }
.overview .gauge svg { display: block }
.remark, .none, .status { color: var(--tone); font-size: 13.5px; font-weight: 500 }
.remark { display: inline-block }
.region { display: block; font-weight: 400 }
:is(.gate, .group) > summary { display: flex; flex-wrap: wrap; gap: 2px 12px; align-items: baseline; padding: 14px 24px; border-radius: 10px; cursor: pointer; list-style: none }
:is(.gate, .group) > summary::-webkit-details-marker { display: none }
:is(.gate, .group) > summary::after { content: ""; align-self: center; width: 8px; height: 8px; border: solid var(--soft); border-width: 0 2px 2px 0; rotate: -45deg }
:is(.gate, .group)[open] > summary::after { rotate: 45deg }
:is(.gate, .group) > summary > .soft { flex: 1 1 auto; text-align: right }
.gate h3 { font-size: 17px }
.gate > .padded { border-top: 1px solid var(--line) }
.lead { margin: 0 0 16px }
.gate-filter { display: block }
.gate-filter input[type] { width: 380px; margin-right: 8px }
.groups h2 { margin-top: 24px }
.group { margin-bottom: 6px; overflow: hidden }
.group > summary { padding-block: 9px; outline-offset: -2px }
.group > summary .soft > span { display: inline-block; margin-right: 10px }
.group .gate { margin: 0; border-width: 1px 0 0; border-radius: 0 }
.group .gate > summary { padding-block: 8px; outline-offset: -2px }
.group .gate h3 { font-size: 15px; font-weight: 500 }
.group[open] > summary { border-radius: 0; background: var(--faint) }
.said, .arms, .missed { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; align-content: start }
.curve { display: flex; flex-wrap: wrap; gap: 24px 32px }
.curve > figure { flex: 3 1 340px; min-width: 0 }
.arms { flex: 1 1 560px; min-width: 0 }
.low { color: var(--bad) }
.strip { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 12px; align-items: center; margin-top: 8px }
.strip > span { grid-column: 1; color: var(--tone); font-size: 12.5px }
.strip svg { grid-area: 1 / 2 / 3; width: 100%; height: 48px }
.strip path { fill: var(--tone) }
.strip .axis { stroke: var(--line); vector-effect: non-scaling-stroke }
.strip p { grid-column: 2; display: flex; gap: 16px; justify-content: space-between; font-size: 12px }
.missed header { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; justify-content: space-between }
.missed h4 .soft { margin-left: 6px; font-weight: 400 }
.missed input, .gate-filter input { width: 270px; max-width: 100%; padding: 6px 10px; border: 1px solid var(--soft); border-radius: 6px; background: var(--card); color: inherit; font: inherit; font-size: 13.5px }
.missed ol { max-height: 228px; padding: 0; overflow-y: auto; border: 1px solid var(--line); border-radius: 6px; list-style: none; font-size: 13.5px }
.missed li { display: grid; grid-template-columns: 110px 3fr 4fr 3fr; gap: 0 12px; align-items: baseline; padding: 7px 12px }
.missed li + li { border-top: 1px solid var(--line) }
.missed li > code { user-select: all }
.missed li > :last-child, .missed i { color: var(--soft) }
${editStyles}
.readings { display: grid; grid-template-columns: repeat(auto-fit, minmax(240px, 1fr)); gap: 10px; margin-top: 8px; padding: 0; list-style: none; font-size: 14px }
.readings li { padding: 10px 14px; border-radius: 6px; background: var(--faint) }
.coverage, .coverage ul { padding: 0; list-style: none }
.file { display: grid; grid-template-columns: 185px minmax(0, 1fr); gap: 4px 16px; margin-top: 8px; padding-top: 8px; border-top: 1px solid var(--line) }
.file b { font-weight: 500 }
.file ul { display: flex; flex-wrap: wrap; gap: 6px; align-items: start }
.chip { display: inline-block; padding: 1px 9px; border: 1px dashed var(--soft); border-radius: 12px; color: var(--soft); font-size: 13px }
.touched { border: 1px solid var(--ink); background: var(--faint); color: var(--ink) }
@media (max-width: 720px) {
  .overview tr { display: grid; grid-template-columns: 1fr 4em 6.5em 6.5em; gap: 2px 4px; align-items: center; padding: 8px 14px; font-size: 13.5px }
  .overview tr > :is(th, td):nth-child(n) { width: auto; padding: 0 }
  .overview tbody th, .overview .none { grid-column: 1 / -1 }
  .overview tbody th { font-size: 15px }
  .overview th.gauge { display: none }
  :is(.gate, .group) > summary { position: relative; padding: 12px 34px 12px 14px }
  :is(.gate, .group) > summary::after { position: absolute; top: 20px; right: 16px }
  :is(.gate, .group) > summary > .soft { flex-basis: 100%; text-align: left }
  .file { grid-template-columns: minmax(0, 1fr) }
  .missed li { display: flex; flex-wrap: wrap; gap: 2px 12px }
  .missed label, .missed input { width: 100% }
  .missed ol { max-height: 340px }
}
@media print { .missed ol { max-height: none } .missed label { display: none } }
`;
