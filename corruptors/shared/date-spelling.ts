// Reads a date in its common spellings, and writes another in the same one.
import { isOnCalendar, type Moment, monthNames, weekdayOf } from "./calendar.js";
import { inCaseOf } from "./letters.js";

export type DateOrder = "day-first" | "month-first";
export type DateParts = Partial<Record<string, string>>;

const weekday = String.raw`(?:(?<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\.?,? )?`;
const day = String.raw`(?<day>\d\d?)(?<ordinal>st|nd|rd|th)?`;
const name = String.raw`(?<name>(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})\.?`;
const year = String.raw`(?<year>\d{4}|\d\d)`;
const clock = String.raw`(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d+))?)?`;
const zone = String.raw`(?: ?(?:Z|[A-Z]{3,4})?(?<offset>[+-]\d\d(?::?\d\d)?)?)`;
const time = String.raw`(?<time>(?:(?:T|,? +| at )${clock}(?: ?(?<half>[ap])m)?|T\d{4,6})${zone})?`;

const spellings = [
  String.raw`(?<year>\d{4})(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)`,
  String.raw`(?<left>\d\d?)(?<mark>[-/.])(?<right>\d\d?)\k<mark>${year}`,
  String.raw`(?<year>(?:1[89]|2[01])\d\d)(?<month>\d\d)(?<day>\d\d)`,
  String.raw`${weekday}${day}\.?[-/ ]?${name},?[-/ ]?${year}`,
  `${weekday}${name}[-/ ]${day},?[-/ ]${year}`,
  String.raw`(?<year>\d{4})[-/ ]${name}[-/ ]${day}`,
].map((source) => `^ *${source}${time} *$`);

// Finding the groups' places is slow, and only writing needs them.
const readers = spellings.map((source) => new RegExp(source, "i"));
const writers = spellings.map((source) => new RegExp(source, "di"));

function firstMatch(patterns: RegExp[], text: string): RegExpExecArray | undefined {
  if (text.length < 6 || text.length > 64) return undefined;
  for (const pattern of patterns) {
    const match = pattern.exec(text);
    if (match) return match;
  }
  return undefined;
}

export function datePartsOf(text: string): DateParts | undefined {
  return firstMatch(readers, text)?.groups;
}

/** The date that the parts spell, if it is on the calendar. */
export function momentOf(parts: DateParts, order: DateOrder): Moment | undefined {
  const dayPart = order === "day-first" ? parts.left : parts.right;
  const monthPart = order === "day-first" ? parts.right : parts.left;
  const named = parts.name?.toLowerCase();
  const short = Number(parts.year);
  const moment: Moment = {
    // Two digits are read as POSIX reads them.
    year: parts.year?.length === 2 ? short + (short < 69 ? 2000 : 1900) : short,
    month: named
      ? monthNames.findIndex((one) => one.toLowerCase().startsWith(named)) + 1
      : Number(parts.month ?? monthPart),
    day: Number(parts.day ?? dayPart),
  };
  if (parts.hour) {
    const hour = parts.half
      ? (Number(parts.hour) % 12) + (/p/i.test(parts.half) ? 12 : 0)
      : Number(parts.hour);
    moment.seconds = hour * 3600 + Number(parts.minute) * 60 + Number(parts.second ?? 0);
  }
  return isOnCalendar(moment) ? moment : undefined;
}

/** Whether a year would be read back as itself, with as many digits as the date in `model` has. */
export function fitsYear(model: string, year: number): boolean {
  const isShort = datePartsOf(model)?.year?.length === 2;
  return isShort ? year >= 1969 && year <= 2068 : year >= 0 && year <= 9999;
}

/** Seconds ahead of UTC. A time with no zone is compared as it is written. */
export function offsetOf(date: string): number {
  if (!/:\d\d.*[+-]/.test(date)) return 0;
  const [, sign, hours, minutes = 0] =
    /([+-])(\d\d):?(\d\d)?/.exec(datePartsOf(date)?.offset ?? "") ?? [];
  return sign ? Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60) : 0;
}

export function isDate(text: string): boolean {
  const parts = datePartsOf(text);
  return (
    parts !== undefined &&
    (momentOf(parts, "day-first") ?? momentOf(parts, "month-first")) !== undefined
  );
}

/** What one cell may not show: 12/11/2020 has no zero to copy, and May is both short and long. */
export interface DateHabits {
  order(): DateOrder;
  isPadded(): boolean;
  hasLongNames(): boolean;
}

/** `moment`, spelled as the date in `model` is. The model's time stays, unless the moment has its own. */
export function spellLike(model: string, moment: Moment, habits: DateHabits): string {
  const match = firstMatch(writers, model) as RegExpExecArray;
  const parts: DateParts = match.groups ?? {};
  const numbers = [parts.month, parts.day, parts.left, parts.right];
  const isIso = parts.month !== undefined && parts.mark !== "/" && parts.mark !== ".";
  const isPadded = !numbers.some((part) => part?.length === 1) && (isIso || habits.isPadded());
  const number = (value: number) => String(value).padStart(isPadded ? 2 : 1, "0");
  const word = (full: string, like: string, isLong: boolean) =>
    inCaseOf(like, isLong ? full : full.slice(0, 3));
  const fresh: DateParts = {
    year: String(moment.year)
      .padStart(4, "0")
      .slice(-(parts.year as string).length),
    month: number(moment.month),
    day: number(moment.day),
    ordinal:
      (moment.day < 11 || moment.day > 13
        ? ["th", "st", "nd", "rd"][moment.day % 10]
        : undefined) ?? "th",
    ...(moment.seconds === undefined ? {} : clockParts(moment.seconds, parts)),
  };
  if (parts.left) {
    const isDayFirst = habits.order() === "day-first";
    fresh.left = isDayFirst ? fresh.day : fresh.month;
    fresh.right = isDayFirst ? fresh.month : fresh.day;
  }
  if (parts.name) {
    const isLong = /^may$/i.test(parts.name) ? habits.hasLongNames() : isLongName(parts.name);
    fresh.name = word(monthNames[moment.month - 1] as string, parts.name, isLong);
  }
  if (parts.weekday)
    fresh.weekday = word(weekdayOf(moment), parts.weekday, parts.weekday.length > 5);
  let text = "";
  let at = 0;
  for (const [group, place] of Object.entries(match.indices?.groups ?? {})) {
    if (!place || fresh[group] === undefined) continue;
    text += model.slice(at, place[0]) + fresh[group];
    at = place[1];
  }
  return text + model.slice(at);
}

export function isLongName(month: string): boolean {
  return month.length > 3 && month.toLowerCase() !== "sept";
}

function clockParts(seconds: number, model: DateParts): DateParts {
  const two = (value: number) => String(Math.floor(value)).padStart(2, "0");
  const hour = Math.floor(seconds / 3600);
  return {
    hour: String(model.half ? hour % 12 || 12 : hour).padStart(model.hour?.length ?? 2, "0"),
    minute: two((seconds / 60) % 60),
    second: two(seconds % 60),
    fraction: model.fraction?.replace(/\d/g, "0"),
    half: model.half && inCaseOf(model.half, hour < 12 ? "a" : "p"),
  };
}
