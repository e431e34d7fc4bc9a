// Reads and writes the text encodings that a data file may have.
import { isUtf8 } from "node:buffer";
import type { TextForm } from "../table.js";

export type Encoding = TextForm["encoding"];

// Bytes 0x80 to 0x9f. Some versions of Node's TextDecoder read Windows-1252 as Latin-1.
const windowsRow = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

export function decode(bytes: Uint8Array, encoding: Encoding): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (encoding === "utf-8") return buffer.toString("utf8");
  if (encoding === "utf-16le") return buffer.toString("utf16le");
  if (encoding === "utf-16be")
    return decode(
      Buffer.from(buffer.subarray(0, buffer.length - (buffer.length % 2))).swap16(),
      "utf-16le",
    );
  return buffer
    .toString("latin1")
    .replace(/[\x80-\x9f]/g, (found) => windowsRow.charAt(found.charCodeAt(0) - 0x80));
}

/** The first character that the encoding has no bytes for. */
export function unwritable(text: string, encoding: Encoding): string | undefined {
  if (encoding !== "windows-1252") return /\p{Cs}/u.exec(text)?.[0];
  return text.match(/[^\0-\x7f\xa0-\xff]/gu)?.find((found) => !windowsRow.includes(found));
}

export function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === "utf-8") return Buffer.from(text);
  if (encoding === "utf-16le") return Buffer.from(text, "utf16le");
  if (encoding === "utf-16be") return Buffer.from(text, "utf16le").swap16();
  const mapped = text.replace(/[^\0-\xff]/g, (found) =>
    String.fromCharCode(0x80 + windowsRow.indexOf(found)),
  );
  return Buffer.from(mapped, "latin1");
}

const marks: [Encoding, number[]][] = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
];

export function byteOrderMark(bytes: Buffer): { encoding: Encoding; length: number } | undefined {
  const found = marks.find(([, mark]) => mark.every((byte, at) => bytes[at] === byte));
  return found && { encoding: found[0], length: found[1].length };
}

/** The encoding of a file that has no byte order mark. */
export function likelyEncoding(bytes: Buffer): Encoding {
  let even = 0;
  let odd = 0;
  const length = Math.min(bytes.length, 2048);
  for (let at = 0; at + 1 < length; at += 2) {
    if (bytes[at] === 0) even++;
    if (bytes[at + 1] === 0) odd++;
  }
  const enough = Math.max(1, length / 16);
  if (odd > enough && odd > even * 4) return "utf-16le";
  if (even > enough && even > odd * 4) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}

/** Where the first byte that is not UTF-8 lies, and how many characters are valid and invalid beyond ASCII. */
export function surveyUtf8(bytes: Buffer): {
  firstInvalid: number;
  valid: number;
  invalid: number;
} {
  const survey = { firstInvalid: -1, valid: 0, invalid: 0 };
  for (let at = 0; at < bytes.length && survey.invalid < 1000; at++) {
    const byte = bytes[at] as number;
    if (byte < 0x80) continue;
    const length = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2;
    if (isUtf8(bytes.subarray(at, at + length))) {
      survey.valid++;
      at += length - 1;
    } else if (survey.invalid++ === 0) survey.firstInvalid = at;
  }
  return survey;
}
