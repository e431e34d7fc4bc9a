// The styles that only survey.html needs.
import { editStyles } from "../edit.js";

const upright =
  "padding: 6px 0; writing-mode: vertical-rl; text-align: right; vertical-align: middle; white-space: nowrap";

export const surveyStyles = `
${editStyles}
button { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer }
.opening { display: grid; gap: 8px; margin-bottom: 12px; padding: 20px 24px }
.opening h1 { font-size: 26px; line-height: 1.2; letter-spacing: -.02em }
.opening > p:last-of-type { font-size: 17px }
h2 { margin-top: 32px }
h2 .soft, h3 .soft { margin-left: 6px; font-weight: 400 }
.findings ul { padding: 0; list-style: none }
.findings li { display: grid; grid-template-columns: auto minmax(0, 1fr) auto; gap: 0 4px; align-items: baseline; padding: 10px 24px }
.findings li + li, .findings details, .findings details ul { border-top: 1px solid var(--line) }
.findings button { margin-left: 12px; color: var(--link); font-size: 13.5px; text-decoration: underline; text-underline-offset: 3px }
.findings summary { padding: 10px 24px; color: var(--link); cursor: pointer }
.findings li > span { white-space: pre-wrap }
.command { display: inline-block }
.findings .soft { margin-left: 4px }
.results { display: flex; flex-wrap: wrap; gap: 6px 20px; padding: 0; list-style: none; font-size: 14px }
.tile {
  display: inline-block; width: 26px; height: 26px; margin: 1px; border-radius: 6px; vertical-align: middle;
  background: color-mix(in srgb, var(--tone) 15%, var(--card)); color: var(--tone);
  font-size: 14px; font-weight: 700; line-height: 26px; text-align: center;
}
.tile.warn { background: var(--tone); color: var(--card) }
button.tile:hover { outline: 2px solid var(--tone) }
.hint { margin: 8px 0 12px }
.filter { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; margin-bottom: 12px; font-size: 13.5px }
.filter [type=search] { width: 270px; max-width: 100%; padding: 6px 10px; border: 1px solid var(--soft); border-radius: 6px; background: var(--card); color: inherit; font: inherit }
.grid { overflow: hidden }
.grid h3 { padding: 14px 24px 4px }
.grid .scroll { max-height: 80vh; overflow: auto; outline-offset: -2px }
.grid table { border-collapse: separate; border-spacing: 0 }
.grid :is(th, td) { padding: 3px 4px; border-top: 1px solid var(--line); text-align: center }
.grid td { white-space: nowrap }
.grid th { position: sticky; background: var(--card) }
.grid thead th { top: 0; z-index: 1; padding: 6px 4px; border-top: 0; box-shadow: 0 1px var(--line); font-size: 12px; line-height: 1.25; vertical-align: bottom; white-space: normal }
.grid tr > :first-child { left: 0; width: 220px; min-width: 150px; padding-left: 24px; text-align: left; overflow-wrap: anywhere }
.grid thead th:first-child { z-index: 2 }
.grid tbody th { font-size: 14px; font-weight: 500; line-height: 1.25 }
.grid .crowded thead th + th { ${upright} }
.grid tbody tr:hover > * { background: var(--faint) }
.grid i, .panel i { color: var(--soft) }
.panel {
  width: min(720px, 100vw - 24px); max-height: 85vh; padding: 0 24px 20px; border: 1px solid var(--line); border-radius: 10px;
  background: var(--card); color: inherit; box-shadow: 0 12px 48px #0005; overscroll-behavior: contain;
}
.panel::backdrop { background: #0006 }
.panel header { position: sticky; top: 0; display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 2px 12px; align-items: start; padding: 18px 0 10px; background: var(--card) }
.panel h3 { font-size: 17px }
.panel header p { grid-column: 1 / -1; color: var(--soft); font-size: 13.5px }
.panel header button { width: 28px; border-radius: 6px; background: var(--faint); font-size: 18px; line-height: 28px }
.panel b { color: var(--tone) }
.panel > p { margin-bottom: 4px }
.panel ol { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; margin: 8px 0 14px; padding: 0; list-style: none; font-size: 13.5px }
.panel li { padding: 6px 12px; border-left: 3px solid var(--tone) }
.panel li > :first-child { display: flex; flex-wrap: wrap; gap: 0 10px; align-items: baseline; margin-bottom: 2px }
.panel li code { margin-left: auto; color: var(--soft); user-select: all }
.panel .good ins { background: var(--faint) }
samp { display: block; margin-top: 6px; padding: 4px 8px; border-radius: 4px; background: var(--wash); font: 12.5px/1.5 var(--mono); unicode-bidi: isolate }
@media (max-width: 720px) {
  .opening { padding: 14px }
  .opening h1 { font-size: 22px }
  .findings li, .findings summary { padding: 10px 14px }
  .findings button { grid-column: 2; justify-self: start; margin: 0 }
  .grid h3 { padding-left: 14px }
  .grid :is(th, td) { padding: 3px 0 }
  .grid thead th + th { ${upright} }
  .grid tr > :first-child { width: 110px; min-width: 110px; padding: 3px 4px 3px 14px; font-size: 13px }
  .panel { padding: 0 14px 14px }
}
@media print { .grid .scroll { max-height: none } .filter, .findings button { display: none } }
`;
