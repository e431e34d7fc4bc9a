// What a cell of a workbook holds, and the cell that would hold another value.
import { plainDecimal } from "../numbers.js";
import type { Range } from "../text-file.js";
import type { Scalar } from "../tree/value.js";
import { type Literal, textOf } from "../values.js";
import { dateOf, serialOf } from "./dates.js";
import type { Workbook } from "./workbook.js";

export interface Cell {
  /** Its `t`: "n", "s", "b", "d", "e", "str" or "inlineStr". */
  kind: string;
  /** Its `v`, or its inline string. Of a formula, the last result. */
  stored: string;
  style: string | undefined;
  /** The whole `f` element. */
  formula?: string | undefined;
  /** Where the sheet has it. Its `xml` is absent if that does not say so itself. */
  origin?: { row: number; column: number; xml: Range | undefined };
}

const noValue: Scalar = { type: "null", text: "" };
const textLimit = 32_767;

export function valueIn(cell: Cell | undefined, book: Workbook): Scalar {
  if (!cell || cell.stored === "") return noValue;
  const { kind, stored, style } = cell;
  if (kind === "b") return { type: "boolean", text: String(/^(1|true)$/.test(stored)) };
  if (kind === "d") return { type: "date", text: stored };
  if (kind !== "n") {
    const text = kind === "s" ? book.strings[Number(stored)] : stored;
    return text ? { type: "text", text } : noValue;
  }
  const dateStyle = book.dateStyles[Number(style ?? 0)];
  const date = dateStyle && dateOf(Number(stored), dateStyle, book.from1904);
  // Excel writes 1.1 as 1.1000000000000001.
  return date ? { type: "date", text: date } : { type: "number", text: String(Number(stored)) };
}

function numberCell(digits: string, like: Cell | undefined, book: Workbook): Cell {
  // In a date's style, a number would be read as a date.
  const style = book.dateStyles[Number(like?.style ?? 0)] ? undefined : like?.style;
  return { kind: "n", stored: digits, style };
}

function textCell(text: string, like: Cell | undefined, book: Workbook): Cell {
  const style = like?.style;
  const serial = valueIn(like, book).type === "date" ? serialOf(text, book.from1904) : undefined;
  if (serial !== undefined && like?.kind === "d") return { kind: "d", stored: text, style };
  // What is no date stays text, as it does when it is typed in.
  if (serial === undefined || serial < 0) return { kind: "inlineStr", stored: text, style };
  return { kind: "n", stored: String(serial), style };
}

/** A cell with this value, in the style of `like`. */
export function cellWith(value: Literal, like: Cell | undefined, book: Workbook): Cell {
  if ("number" in value) return numberCell(value.number, like, book);
  if ("text" in value) return textCell(value.text, like, book);
  const { json } = value;
  const style = like?.style;
  if (json === null) return { kind: "n", stored: "", style };
  if (typeof json === "boolean") return { kind: "b", stored: json ? "1" : "0", style };
  return typeof json === "number"
    ? numberCell(String(json), like, book)
    : textCell(textOf(json), like, book);
}

/** A copy of `donor`, in the style of `like` unless that would change what it is read as. */
export function cellLike(donor: Cell | undefined, like: Cell | undefined, book: Workbook): Cell {
  const { kind = "n", stored = "", style } = donor ?? {};
  const dateStyle = (one: Cell | undefined): unknown => book.dateStyles[Number(one?.style ?? 0)];
  const needsOwn = kind === "n" && stored !== "" && dateStyle(donor) !== dateStyle(like);
  return { kind, stored, style: needsOwn ? style : like?.style };
}

/** Why a workbook cannot hold this new cell. */
export function unwritable({ kind, stored }: Cell): string | undefined {
  if (kind === "n" && stored !== "") {
    if (!Number.isFinite(Number(stored))) return "a workbook has no NaN and no infinity";
    const digits = (text: string): string | undefined =>
      plainDecimal(text)
        ?.replace(/(\.\d*?)0+$/, "$1")
        .replace(/\.$/, "");
    const isKept = Number(stored) === 0 || digits(stored) === digits(String(Number(stored)));
    return isKept ? undefined : `a workbook would round ${stored}`;
  }
  if (kind !== "inlineStr") return undefined;
  if (stored === "") return "in a workbook, text of no length is a missing value";
  if (stored.length > textLimit) return "a cell of a workbook holds at most 32,767 characters";
  // XML cannot hold these, and not every reader knows Excel's escape for them.
  return /(?![\t\n\r\x7f-\x9f])[\p{Cc}\p{Cs}\ufffe\uffff]|_x[\dA-Fa-f]{4}_/u.test(stored)
    ? "readers of workbooks differ over control characters"
    : undefined;
}
