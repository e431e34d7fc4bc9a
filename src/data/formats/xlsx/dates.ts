// A workbook's dates, which are counts of days in a cell whose style shows them as dates.

export type DateStyle = "date" | "date-time" | "time";

const day = 86_400_000;
const lastMoment = Date.UTC(10_000, 0, 1);

/** The number formats that have no code in the file. 27 to 36 and 50 to 58 are East Asian. */
function builtInStyle(id: number): DateStyle | undefined {
  if (id === 22) return "date-time";
  if ([18, 19, 20, 21, 32, 33, 45, 47].includes(id)) return "time";
  const isDate = (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return isDate ? "date" : undefined;
}

export function dateStyleOf(id: number, code: string | undefined): DateStyle | undefined {
  if (code === undefined) return builtInStyle(id);
  // [h]:mm is a length of time, and stays a number.
  if (/\[(h+|m+|s+)\]/i.test(code)) return undefined;
  const [letters = ""] = code.replace(/"[^"]*"|[\\_*].|\[[^\]]*\]/g, "").split(";");
  if (/[hs]/i.test(letters)) return /[dy]/i.test(letters) ? "date-time" : "time";
  return /[dmy]/i.test(letters) ? "date" : undefined;
}

/** Excel counts a 29 February 1900, so the days before it start from another zero. */
function zeroOf(from1904: boolean, isEarly: boolean): number {
  return from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, isEarly ? 31 : 30);
}

/** In ISO form. Undefined for a count that is no date. */
export function dateOf(serial: number, style: DateStyle, from1904: boolean): string | undefined {
  const moment = zeroOf(from1904, serial < 60) + Math.round(serial * day);
  if (!(serial >= 0 && moment < lastMoment)) return undefined;
  const text = new Date(moment).toISOString().replace(/(\.000)?Z$/, "");
  if (style === "time" && serial < 1) return text.slice(11);
  return style === "date" ? text.replace("T00:00:00", "") : text;
}

/** Undefined for text that is no date or time in ISO form, such as 30 February. */
export function serialOf(text: string, from1904: boolean): number | undefined {
  const [, date, time] =
    /^(\d{4}-\d\d-\d\d)?[T ]?(\d\d:\d\d:\d\d(?:\.\d{1,3})?)?$/.exec(text) ?? [];
  if (!date && !time) return undefined;
  const whole = `${date ?? "1970-01-01"}T${time ?? "00:00:00"}`;
  const moment = Date.parse(`${whole}Z`);
  if (Number.isNaN(moment) || !new Date(moment).toISOString().startsWith(whole)) return undefined;
  return (moment - (date ? zeroOf(from1904, date < "1900-03-01") : 0)) / day;
}
