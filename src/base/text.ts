// Spells numbers and users' text for people, terminals and shells.

/** Orders by code unit, so that no order depends on the locale. */
export function compareText(a: string, b: string): number {
  if (a < b) return -1;
  return a > b ? 1 : 0;
}

export function thousands(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 defect", "1,200 defects". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${thousands(count)} ${count === 1 ? noun : plural}`;
}

/** A share as a percentage, with as many decimals as it takes not to look like 0% or 100% when it is neither. */
export function percent(share: number): string {
  let decimals = 1;
  const rounded = (): number => Number((share * 100).toFixed(decimals));
  while (share > 0 && share < 1 && decimals < 6 && (rounded() === 0 || rounded() === 100))
    decimals++;
  return `${rounded()}%`;
}

/** A share as it was asked for, which `percent` would round. */
export const requested = (share: number): string => `${Number((share * 100).toPrecision(12))}%`;

/** A share, with the decimals that it takes not to look like the limit when it is not. */
export function percentBeside(share: number, limit: number): string {
  if (share === limit || percent(share) !== percent(limit)) return percent(share);
  return `${Number((share * 100).toFixed(4))}%`;
}

export function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 90) return `${seconds} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return `${(seconds / 3600).toFixed(1)} h`;
}

export function shortened(text: string, length: number): string {
  return text.length <= length
    ? text
    : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

const unsafe = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;
const spelled: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Users' text on one line, with control characters spelled out, so that it cannot steer a terminal or break XML. */
export function visible(text: string): string {
  return text.replace(
    unsafe,
    (found) => spelled[found] ?? `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** As `visible`, but line breaks stay. */
export function visibleLines(text: string): string {
  return text.split(/\r?\n/).map(visible).join("\n");
}

/** A table's name in a sentence. That of a corpus which is itself one table is ".". */
export function tableWords(file: string): string {
  return file === "." ? "the table" : file;
}

/** One word for a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The source of a regular expression that matches just this text. */
export const literalPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
