// The style sheet of the charts.

/** For the marks of chart.ts. A mark takes the tone of its class, or of whatever it is in. */
export const chartStyles = `
svg { overflow: visible }
svg text { fill: var(--soft); font-size: 12px }
.plot { padding: 16px 16px 52px 40px }
.plot > svg { display: block }
.grid { stroke: var(--line) }
.threshold { stroke: var(--ink); stroke-dasharray: 4 4 }
.trend { stroke: var(--tone); stroke-width: 2 }
.whisker { stroke: var(--tone); stroke-width: 8; opacity: .3 }
.dot { fill: var(--tone); stroke: var(--card); stroke-width: 1.5 }
.diamond, .ring { fill: var(--card); stroke: var(--ink); stroke-width: 1.5 }
.tick { fill: var(--soft); stroke: var(--card) }
.cross { stroke: var(--bad); stroke-width: 2.5 }
.legend { display: flex; flex-wrap: wrap; gap: 2px 12px; padding: 0; list-style: none; color: var(--soft); font-size: 12.5px }
.legend svg { margin-right: 5px; vertical-align: -2px }
`;
