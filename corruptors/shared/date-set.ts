// Tells whether a date is among others, however each is spelled.
import { dayNumber, type Moment, secondsInDay } from "./calendar.js";
import { type DateOrder, datePartsOf, momentOf, offsetOf } from "./date-spelling.js";

/** A time with a zone is compared in UTC by some readers, and as it is written by others. */
function secondsOf(moment: Moment, offset: number): number[] {
  const written = dayNumber(moment) * secondsInDay + (moment.seconds ?? 0);
  return offset === 0 ? [written] : [written, written - offset];
}

/** A day meets every time within it, since a check that compares the two drops the time. */
class Moments {
  readonly #times = new Set<number>();
  readonly #daysOfTimes = new Set<number>();
  readonly #days = new Set<number>();

  add(moment: Moment, offset: number): void {
    for (const seconds of secondsOf(moment, offset)) {
      const day = Math.floor(seconds / secondsInDay);
      if (moment.seconds === undefined) this.#days.add(day);
      else {
        this.#times.add(seconds);
        this.#daysOfTimes.add(day);
      }
    }
  }

  has(moment: Moment, offset: number): boolean {
    return secondsOf(moment, offset).some((seconds) => {
      const day = Math.floor(seconds / secondsInDay);
      if (this.#days.has(day)) return true;
      return moment.seconds === undefined ? this.#daysOfTimes.has(day) : this.#times.has(seconds);
    });
  }
}

export class DateSet {
  readonly #plain = new Moments();
  /** Dates such as 03/04/2020, read in each order. */
  readonly #ambiguous = { "day-first": new Moments(), "month-first": new Moments() };
  /** The orders that a date such as 13/04/2020 has shown to be in use. */
  readonly #shown = new Set<DateOrder>();

  /** Passes over a text that is no date. */
  add(text: string): void {
    const parts = datePartsOf(text);
    if (!parts) return;
    const offset = offsetOf(text);
    const dayFirst = momentOf(parts, "day-first");
    const monthFirst = parts.left ? momentOf(parts, "month-first") : undefined;
    if (dayFirst && monthFirst) {
      this.#ambiguous["day-first"].add(dayFirst, offset);
      this.#ambiguous["month-first"].add(monthFirst, offset);
      return;
    }
    const moment = dayFirst ?? monthFirst;
    if (!moment) return;
    this.#plain.add(moment, offset);
    if (parts.left) this.#shown.add(dayFirst ? "day-first" : "month-first");
  }

  has(text: string): boolean {
    const parts = datePartsOf(text);
    if (!parts) return false;
    return this.#orders().some((order) => {
      const moment = momentOf(parts, order);
      return moment !== undefined && this.#hasIn(order, moment, offsetOf(text));
    });
  }

  /** For a date whose order is known, which may not be the order of these. */
  hasMoment(moment: Moment, offset: number): boolean {
    return this.#orders().some((order) => this.#hasIn(order, moment, offset));
  }

  #orders(): DateOrder[] {
    return this.#shown.size === 1 ? [...this.#shown] : ["day-first", "month-first"];
  }

  #hasIn(order: DateOrder, moment: Moment, offset: number): boolean {
    return this.#plain.has(moment, offset) || this.#ambiguous[order].has(moment, offset);
  }
}
