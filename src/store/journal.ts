import { closeSync, openSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import * as z from "zod";
import { GatespikeError } from "../base/errors.js";
import { outputNames } from "../base/output-names.js";
import { shown } from "../config/document.js";
import { type Entry, entrySchema } from "../results/answers.js";
import { differences, type Subject, subjectSchema } from "../run/subject.js";
import { linesOf } from "./files.js";
import type { OutputFolder } from "./folder.js";

const headSchema = z.object({ tool: z.literal("gatespike"), format: z.literal(1), subject: subjectSchema });

const restart = "Run without --resume to start again.";

/** The answers in a journal's bytes. A last line that a kill cut short is left out, and its job is run again. */
function readJournal(path: string, bytes: Buffer, subject: Subject): Entry[] {
  const parsed = <T>(schema: z.ZodType<T>, line: string, number: number): T => {
    try {
      return schema.parse(JSON.parse(line));
    } catch {
      throw new GatespikeError("invalid-journal", `${shown(path)}:${number}: this line is damaged. ${restart}`);
    }
  };
  const [head, ...lines] = linesOf(bytes);
  const changed = head === undefined ? [] : differences(parsed(headSchema, head, 1).subject, subject);
  if (changed.length > 0) {
    const message = `${shown(path)} is from another run: ${changed.join(", ")} changed since. ${restart}`;
    throw new GatespikeError("foreign-journal", message);
  }
  return lines.map((line, index) => parsed(entrySchema, line, index + 2));
}

/** Answers as they come, so that a killed run can go on. */
export class Journal {
  /** What an earlier run had answered. */
  readonly known: Entry[] = [];
  readonly #path: string;
  readonly #file: number;

  constructor(folder: OutputFolder, subject: Subject, resume: boolean) {
    this.#path = folder.file(outputNames.journal);
    if (resume && folder.has(outputNames.journal)) {
      const bytes = readFileSync(this.#path);
      this.known = readJournal(this.#path, bytes, subject);
      truncateSync(this.#path, bytes.lastIndexOf(10) + 1);
    }
    if (this.known.length === 0) {
      folder.write(outputNames.journal, [`${JSON.stringify({ tool: "gatespike", format: 1, subject })}\n`]);
    }
    this.#file = openSync(this.#path, "a");
  }

  append(entry: Entry): void {
    writeFileSync(this.#file, `${JSON.stringify(entry)}\n`);
  }

  close(): void {
    closeSync(this.#file);
  }

  /** Once the run is stored, its answers are in answers.jsonl. */
  remove(): void {
    rmSync(this.#path, { force: true });
  }
}
