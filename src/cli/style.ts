// Whether the terminal takes colour, and how wide a report may be.
export function terminalStyle(): { color: boolean; width: number } {
  const { isTTY, columns } = process.stdout;
  const color = isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return { color, width: Math.min(columns || 80, 120) };
}
