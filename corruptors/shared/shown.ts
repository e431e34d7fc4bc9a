import { type Change, type Injection, shortened, type Table } from "../../src/plugin.js";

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

export const brief = (text: string): string => shortened(text, 200);

/** A record on one line. */
export const recordText = (table: Table, row: number): string => brief(JSON.stringify(table.record(row)));
