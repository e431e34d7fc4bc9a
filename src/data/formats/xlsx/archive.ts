// Unpacks the zip archive that a workbook is, and packs it again with one part changed.
import { unzipSync, zipSync } from "fflate";
import { GatespikeError } from "../../../base/errors.js";
import { invalid, pastLimit } from "../faults.js";

export type Parts = Record<string, Uint8Array>;

const unpackedLimit = 128 << 20;

/** Both Excel 97 files and workbooks with a password are OLE containers. */
const oleMark = "d0cf11e0a1b11ae1";

export function broken(shownAs: string, problem: string, cause?: unknown): GatespikeError {
  const remedy = "Copy it again in full, or open it and save it again as .xlsx.";
  return invalid(shownAs, `this workbook is broken: ${problem}. ${remedy}`, { cause });
}

function refuseOtherKinds(shownAs: string, bytes: Buffer): void {
  if (bytes.toString("hex", 0, 8) === oleMark) {
    throw invalid(
      shownAs,
      bytes.includes("EncryptedPackage", 0, "utf16le")
        ? "this workbook has a password. Save a copy without one."
        : "it is an .xls workbook of Excel 97, or has a password. Save it as .xlsx, without one.",
    );
  }
  if (bytes.toString("latin1", 0, 2) !== "PK") {
    const remedy = "Save it as .xlsx, or set `format` on the corpus to what it is.";
    throw invalid(shownAs, `it is not a zip archive, as every workbook is. ${remedy}`);
  }
}

export function unpack(shownAs: string, bytes: Buffer): Parts {
  refuseOtherKinds(shownAs, bytes);
  let total = 0;
  try {
    // The sizes are summed before anything is unpacked, and no part is given more room than it states.
    unzipSync(bytes, {
      filter({ name, size, originalSize }) {
        if (name === "") throw new Error("a part has no name");
        total += Math.max(size, originalSize);
        if (total <= unpackedLimit) return false;
        throw pastLimit(
          shownAs,
          "it unpacks past the limit of 128 MiB. Split it, or save the sheet as CSV.",
        );
      },
    });
    return unzipSync(bytes);
  } catch (error) {
    if (error instanceof GatespikeError) throw error;
    throw broken(shownAs, "its archive is cut short or damaged", error);
  }
}

/** Parts are stored and not compressed, which is far quicker. A zip file's times are local, so this one is too. */
export function pack(parts: Parts): Uint8Array {
  return zipSync(parts, { level: 0, mtime: new Date(2000, 0, 1, 12) });
}
