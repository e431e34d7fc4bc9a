// The texts that reports show of a defect.
import type { Change, Injection, Table } from "../../src/plugin.js";

type Texts = Pick<Injection, "before" | "after">;

/** An injection whose texts are made only when they are shown: a dose has 250,000, and shows none. */
export class ShownLater implements Injection {
  constructor(
    readonly changes: Change[],
    private readonly texts: () => Texts,
    readonly field?: string,
  ) {}

  get before(): string | undefined {
    return this.texts().before;
  }

  get after(): string | undefined {
    return this.texts().after;
  }
}

const longestShown = 200;

/** The start of a long text, which never ends in half a character. */
export function brief(text: string): string {
  if (text.length <= longestShown) return text;
  return `${text.slice(0, longestShown - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** "1 record", "1,200 records". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A record on one line. */
export const recordText = (table: Table, row: number): string =>
  brief(JSON.stringify(table.record(row)));

/** A table in a message. A corpus that is itself one table has the name ".". */
export function nameOf({ name }: { name: string }): string {
  return name === "." ? "the table" : name;
}
