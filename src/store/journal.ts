// The journal of a run that is under way.
import { closeSync, openSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import * as z from "zod";
import { digestOf } from "../base/digest.js";
import { GatespikeError } from "../base/errors.js";
import { outputNames } from "../base/output-names.js";
import { shown } from "../config/document.js";
import { differences, type Fingerprint, fingerprintSchema } from "../plan/fingerprint.js";
import { type Entry, entrySchema } from "../results/answers.js";
import { type Loaded, loadedSchema } from "../validators/loaded.js";
import { linesOf } from "./files.js";
import type { OutputFolder } from "./folder.js";

const headSchema = z.object({
  tool: z.literal("gatespike"),
  format: z.literal(1),
  subject: fingerprintSchema,
});

/** Stands before the answers for which those files were loaded. */
const loadedLineSchema = z.object({ validator: z.string(), loaded: loadedSchema });
const lineSchema = z.union([entrySchema, loadedLineSchema]);

/** Takes in files that a validator had loaded, and says what has changed since, if anything has. */
type Adopt = (validator: string, loaded: Loaded) => string | undefined;

const restart = "Run without --resume to start again.";

const sumOf = (value: object): string => digestOf(JSON.stringify(value)).slice(-8);

/** With a checksum, since a damaged line may still be good JSON. */
const lineOf = (value: object): string => `${JSON.stringify({ ...value, sum: sumOf(value) })}\n`;

/** The head has no checksum, and neither has a line that 0.1.0 wrote. */
function checked(line: string): object {
  const { sum, ...value } = JSON.parse(line);
  if (sum === undefined || sum === sumOf(value)) return value;
  throw new Error("its checksum differs");
}

/** The answers in a journal's bytes. A last line that a kill cut short is left out, and its call is made again. */
function readJournal(path: string, bytes: Buffer, fingerprint: Fingerprint, adopt: Adopt): Entry[] {
  const parsed = <T>(schema: z.ZodType<T>, line: string, number: number): T => {
    try {
      return schema.parse(checked(line));
    } catch (error) {
      throw new GatespikeError(
        "invalid-journal",
        `${shown(path)}:${number}: this line is damaged. ${restart}`,
        { cause: error },
      );
    }
  };
  const [head, ...lines] = linesOf(bytes);
  const changed =
    head === undefined ? [] : differences(parsed(headSchema, head, 1).subject, fingerprint);
  const foreign = (what: string): GatespikeError =>
    new GatespikeError(
      "foreign-journal",
      `${shown(path)} is from another run: ${what} changed since. ${restart}`,
    );
  if (changed.length > 0) throw foreign(changed.join(", "));
  return lines.flatMap((text, index) => {
    const line = parsed(lineSchema, text, index + 2);
    if (!("loaded" in line)) return [line];
    const edited = adopt(line.validator, line.loaded);
    if (edited) throw foreign(edited);
    return [];
  });
}

/** Answers as they come, so that a killed run can go on. */
export class Journal {
  /** What an earlier run had answered. */
  readonly known: Entry[] = [];
  readonly #path: string;
  readonly #file: number;
  readonly #loadedCounts = new Map<string, number>();

  constructor(folder: OutputFolder, fingerprint: Fingerprint, resume: boolean, adopt: Adopt) {
    this.#path = folder.file(outputNames.journal);
    if (resume && folder.has(outputNames.journal)) {
      const bytes = readFileSync(this.#path);
      this.known = readJournal(this.#path, bytes, fingerprint, adopt);
      truncateSync(this.#path, bytes.lastIndexOf(10) + 1);
    }
    if (this.known.length === 0) {
      folder.write(outputNames.journal, [
        `${JSON.stringify({ tool: "gatespike", format: 1, subject: fingerprint })}\n`,
      ]);
    }
    this.#file = openSync(this.#path, "a");
  }

  append(entry: Entry): void {
    writeFileSync(this.#file, lineOf(entry));
  }

  /** A validator's list only grows, so it is written when it has. */
  noteLoaded(validator: string, loaded: Loaded): void {
    const count = Object.keys(loaded).length;
    if (this.#loadedCounts.get(validator) === count) return;
    this.#loadedCounts.set(validator, count);
    writeFileSync(this.#file, lineOf({ validator, loaded }));
  }

  close(): void {
    closeSync(this.#file);
  }
}

/** Once the run is stored, its answers are in answers.jsonl. */
export function removeJournal(folder: OutputFolder): void {
  folder.remove(outputNames.journal);
}
