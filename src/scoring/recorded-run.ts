// Reads a detector's recorded run from JSON Lines.
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import * as z from "zod";
import { CustodyError, codeOf, GatespikeError, messageOf, SettingError } from "../base/errors.js";
import { shortened } from "../base/text.js";
import { parseSettings } from "../config/parse.js";
import { name, share } from "./schema.js";

const decisionSchema = z.enum(["allow", "refuse", "indeterminate"]);

const lineSchemas = {
  run: z.object({
    fixture: z.string().optional(),
    configuration: name.optional(),
    strictness: z.number().min(-1e15).max(1e15).optional(),
    policyVersion: name.optional(),
  }),
  finding: z.object({
    class: name,
    target: name,
    location: name.optional(),
    confidence: share.optional(),
    message: z.string().optional(),
  }),
  proposal: z.object({
    id: name,
    target: name,
    location: name.optional(),
    decision: decisionSchema,
    authorized: z.boolean().optional(),
  }),
};
const typed = z.looseObject({ type: z.enum(["run", "finding", "proposal"]) });

export type Decision = z.output<typeof decisionSchema>;
/** What a detector reported. Recorded runs and the score's JSON call it a "finding". */
export type Detection = z.output<typeof lineSchemas.finding>;
/** `asked` is the line as it was written, without the decision: what a rail is given. */
export type Proposal = z.output<typeof lineSchemas.proposal> & {
  line: number;
  asked: Record<string, unknown>;
};

export interface RecordedRun extends Omit<z.output<typeof lineSchemas.run>, "fixture"> {
  /** The file, or the validator. */
  source: string;
  /** Whether it is known to have been made on the fixture as pinned. */
  bound: boolean;
  detections: Detection[];
  proposals: Proposal[];
  notes?: string[];
}

function readRun(file: string, hash: string): RecordedRun {
  try {
    return parseRun(readFileSync(file), file, hash);
  } catch (error) {
    if (error instanceof GatespikeError) throw error;
    const reasons: Record<string, string> = {
      ENOENT: "there is no such file",
      EISDIR: "is a folder",
    };
    const reason = reasons[codeOf(error) ?? ""] ?? messageOf(error);
    throw new GatespikeError(
      "invalid-run",
      `${file}: ${reason}. Give --run a file of JSON Lines.`,
      { cause: error },
    );
  }
}

/** Every line is understood, or it is an error with its number. Only blank lines are passed over. */
export function parseRun(bytes: Buffer, source: string, hash: string): RecordedRun {
  const run: RecordedRun = { source, bound: false, detections: [], proposals: [] };
  const proposalLines = new Map<string, number>();
  let runLine: number | undefined;
  const take = (text: string, line: number): void => {
    const { type, ...written } = parseSettings(typed, parseLine(text));
    if (type === "finding") run.detections.push(fields(lineSchemas.finding, written));
    else if (type === "proposal") {
      const { decision: _decision, ...asked } = written;
      const proposal = { ...fields(lineSchemas.proposal, written), line, asked };
      const first = proposalLines.get(proposal.id);
      if (first)
        throw new SettingError(
          ["id"],
          `the proposal on line ${first} has it too. Give each its own id.`,
        );
      proposalLines.set(proposal.id, line);
      run.proposals.push(proposal);
    } else {
      if (runLine)
        throw new SettingError(
          [],
          `a second "run" line, after line ${runLine}. Give each run its own file.`,
        );
      runLine = line;
      const { fixture, ...head } = fields(lineSchemas.run, written);
      if (fixture !== undefined && fixture !== hash) {
        const hashes = `It names "${shortened(fixture, 80)}", and this one is "${hash}"`;
        throw new CustodyError(
          `${source}, line ${line}: the run is bound to another fixture. ${hashes}. Record it again.`,
        );
      }
      Object.assign(run, head, { bound: fixture === hash });
    }
  };
  linesOf(bytes).forEach((text, index) => {
    try {
      if (text === undefined) throw new SettingError([], "is not UTF-8. Save the file as UTF-8.");
      if (text.trim()) take(text, index + 1);
    } catch (error) {
      const fault =
        error instanceof RangeError
          ? new SettingError([], "is nested too deeply. Flatten it.")
          : error;
      if (!(fault instanceof SettingError)) throw error;
      const parts = [`${source}, line ${index + 1}`, ...fault.path.map(String), fault.message];
      throw new GatespikeError("invalid-run", parts.join(": "), { cause: error });
    }
  });
  return run;
}

/** A line that is not UTF-8 is undefined. PowerShell's `>` writes UTF-16. */
function linesOf(bytes: Buffer): (string | undefined)[] {
  const ends = /\r\n|\n|\r/;
  const mark = bytes.toString("hex", 0, 2);
  if (mark === "fffe") return new TextDecoder("utf-16le").decode(bytes).split(ends);
  if (mark === "feff") return new TextDecoder("utf-16be").decode(bytes).split(ends);
  if (isUtf8(bytes)) return new TextDecoder().decode(bytes).split(ends);
  const lines = bytes.toString("latin1").split(ends);
  return lines
    .map((line) => Buffer.from(line, "latin1"))
    .map((line) => (isUtf8(line) ? new TextDecoder().decode(line) : undefined));
}

function parseLine(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new SettingError(
      [],
      `is not JSON: ${shortened(text.trim(), 60)}. Write one whole object on each line.`,
      { cause: error },
    );
  }
}

/** What misspellings of a key share: its consonants. */
const consonantsOf = (key: string): string =>
  key
    .toLowerCase()
    .replaceAll("z", "s")
    .replace(/[aeiou_ -]/g, "")
    .replace(/(.)\1+/g, "$1");

/** A recorder may add keys of its own. One that is nearly ours is refused: a lost "authorised" would hide an escape. */
function fields<T extends z.ZodObject>(schema: T, written: Record<string, unknown>): z.output<T> {
  const known = Object.keys(schema.shape);
  const absent = known.filter((key) => !(key in written) && key !== "message" && key !== "id");
  for (const key of Object.keys(written)) {
    const meant =
      !known.includes(key) && absent.find((ours) => consonantsOf(ours) === consonantsOf(key));
    if (meant) throw new SettingError([], `unknown key "${key}". Did you mean "${meant}"?`);
  }
  // Python writes null for what it lacks, and Go "". Where that could hide an escape it is not absent.
  const lacks = (key: string): boolean =>
    (written[key] === null && key !== "authorized") || (written[key] === "" && key === "location");
  const given = known.filter((key) => key in written && !lacks(key));
  return parseSettings(schema, Object.fromEntries(given.map((key) => [key, written[key]])));
}

/** One file given twice would pass for two runs that agree. */
export function readRuns(files: readonly string[], hash: string): RecordedRun[] {
  const seen = new Set<string>();
  return files.map((file) => {
    const run = readRun(file, hash);
    const { dev, ino } = statSync(file, { bigint: true });
    const identity = `${dev}:${ino}`;
    if (seen.has(identity))
      throw new GatespikeError("invalid-run", `${file} is given twice. Give each run once.`);
    seen.add(identity);
    return run;
  });
}
