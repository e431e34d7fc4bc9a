// Arithmetic on dates, with no clock and no time zone.

/** A date as it is written, which may not be on the calendar. */
export interface Moment {
  year: number;
  month: number;
  day: number;
  /** Since midnight, when a time is written. */
  seconds?: number;
}

export const secondsInDay = 86_400;

export function isOnCalendar({ year, month, day }: Moment): boolean {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const lengths = [31, isLeap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
  return day >= 1 && day <= (lengths[month - 1] ?? 0);
}

/** Days since 1970. */
export function dayNumber({ year, month, day }: Moment): number {
  // Date.UTC reads a year below 100 as 19xx. The calendar repeats after 400 years, or 146,097 days.
  return Date.UTC(year + 400, month - 1, day) / (secondsInDay * 1000) - 146_097;
}

export function dateOfDay(days: number): Moment {
  const date = new Date(days * secondsInDay * 1000);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

export const monthNames =
  "January February March April May June July August September October November December".split(
    " ",
  );

export function weekdayOf(moment: Moment): string {
  const names = ["Thursday", "Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday"];
  return names[((dayNumber(moment) % 7) + 7) % 7] as string;
}
