// The styles that report.html and score.html share.

/** What every page shares. A tone's class (good, warn, bad, refused) sets --tone and --wash for all inside it. */
export const styles = `
:root {
  color-scheme: light dark;
  --page: #f6f5f1; --card: #fff; --ink: #1c1f24; --soft: #5b616b; --line: #dedcd5; --faint: #f1f0eb; --link: #1a5fb4;
  --good: #0b6e62; --warn: #8a5a00; --bad: #b8321a; --refused: #6741b5;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #121417; --card: #1b1e23; --ink: #e8e9eb; --soft: #a2a8b2; --line: #343941; --faint: #24282e; --link: #8ab8ff;
    --good: #52cdb9; --warn: #e8b654; --bad: #ff8f78; --refused: #bda3ff;
  }
}
.good { --tone: var(--good) } .warn { --tone: var(--warn) } .bad { --tone: var(--bad) }
.refused { --tone: var(--refused) } .plain, :root { --tone: var(--soft) }
.good, .warn, .bad, .refused, .plain { --wash: color-mix(in srgb, var(--tone) 9%, var(--card)) }
* { box-sizing: border-box }
[hidden] { display: none !important }
body {
  max-width: 1120px; margin: 0 auto; padding: 0 24px 64px; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
}
h1, h2, h3, h4, p, dl, dd, ul, ol, figure { margin: 0 }
h2 { margin: 40px 0 12px; font-size: 19px; letter-spacing: -.01em }
h3, h4 { font-size: 15px }
a { color: var(--link); text-underline-offset: 3px }
code { font: 13px var(--mono) }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px }
.soft { color: var(--soft); font-size: 13.5px }
.masthead { display: flex; flex-wrap: wrap; gap: 4px 16px; justify-content: space-between; padding: 18px 0; color: var(--soft) }
.masthead b { display: flex; gap: 8px; align-items: center; color: var(--ink); font-size: 17px }
.masthead path { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round; stroke-linecap: round }
.mark {
  display: inline-block; flex: none; width: 1.35em; margin-right: .5em; border-radius: 50%; text-align: center;
  background: var(--tone); color: var(--card); font-size: .85em; font-weight: 700; line-height: 1.35em;
}
.banner {
  display: flex; flex-wrap: wrap; gap: 4px 24px; align-items: center; margin-bottom: 16px; padding: 18px 24px;
  border: 1px solid var(--tone); border-radius: 10px; background: var(--wash);
}
.banner h1 { display: flex; align-items: center; color: var(--tone); font-size: 30px; letter-spacing: -.02em }
.banner .mark { font-size: .75em }
.banner p { flex: 1 1 280px; font-size: 17px }
.card { margin-bottom: 12px; border: 1px solid var(--line); border-radius: 10px; background: var(--card) }
.padded { display: grid; grid-template-columns: minmax(0, 1fr); gap: 24px; padding: 20px 24px }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 400px), 1fr)); gap: 24px 32px }
.scroll {
  overflow-x: auto;
  background: linear-gradient(var(--card) 0 0) right / 24px 100% no-repeat local,
    linear-gradient(to left, var(--line), transparent) right / 24px 100% no-repeat;
}
table { width: 100%; border-collapse: collapse; overflow-wrap: normal }
th, td { padding: 8px 12px; text-align: left }
tbody tr { border-top: 1px solid var(--line) }
thead th { color: var(--soft); font-size: 12.5px; font-weight: 500; white-space: nowrap }
.figures :is(th, td) { padding: 7px 6px; text-align: right; white-space: nowrap }
.figures td { font-size: 13.5px }
.notes { display: grid; gap: 6px }
.notes > div { display: grid; grid-template-columns: 170px minmax(0, 1fr); gap: 0 16px; padding: 6px 12px; border-left: 3px solid var(--line) }
.notes > :not(.plain) { border-color: var(--tone); background: var(--wash) }
.notes dt { font-weight: 600 }
.notes > :not(.plain) dt { color: var(--tone) }
.notes ul { padding-left: 18px }
.command { padding: 2px 6px; border-radius: 4px; background: var(--faint); user-select: all }
@media (max-width: 720px) {
  body { padding: 0 12px 40px }
  .banner, .padded { padding: 14px }
  .notes > div { grid-template-columns: minmax(0, 1fr) }
}
`;
