// Reads a stored run or shard, and checks its digests.
import { constants } from "node:buffer";
import type { KeyObject } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import * as z from "zod";
import { digestOf } from "../base/digest.js";
import { CustodyError, GatespikeError } from "../base/errors.js";
import { outputNames } from "../base/output-names.js";
import { shown } from "../config/document.js";
import { planSchema } from "../plan/schema.js";
import { Answers, entrySchema } from "../results/answers.js";
import { baselineSchema } from "../results/baseline/outcomes.js";
import type { RunRecord } from "../results/run-record.js";
import { type Results, replaySchema, reportSchema } from "../results/schema.js";
import { linesOf } from "./files.js";
import { type Manifest, openManifest } from "./manifest.js";

/** plan.json. `tool` comes first: it marks the folder as gatespike's. */
const planFileSchema = z.object({
  tool: z.literal("gatespike"),
  format: z.literal(1),
  plan: planSchema,
  baseline: baselineSchema.optional(),
});

interface ReadOptions {
  /** The run must be signed by this key. */
  key?: KeyObject;
  /** Outputs that may be absent, because they are about to be written again. */
  mayLack?: readonly string[];
}

/** A stored run or shard whose digests hold. It is parsed from the very bytes that were checked. */
export class Stored {
  readonly manifest: Manifest & { signed: boolean };
  readonly #files = new Map<string, Buffer>();

  constructor(
    readonly path: string,
    { key, mayLack = [] }: ReadOptions = {},
  ) {
    const manifest = this.#read(outputNames.manifest);
    if (!manifest) {
      const reason = statSync(path, { throwIfNoEntry: false })?.isDirectory()
        ? `${this.#name(outputNames.manifest)} is missing: no run finished there.`
        : `there is no folder ${shown(resolve(path))}. Name the output folder of a run.`;
      throw new CustodyError(reason);
    }
    this.manifest = openManifest(this.#name(outputNames.manifest), manifest, key);
    for (const [name, digest] of Object.entries(this.manifest.outputs)) {
      const bytes = this.#read(name);
      if (!bytes && mayLack.includes(name)) continue;
      if (!bytes) throw new CustodyError(`${this.#name(name)} is missing.`);
      if (digestOf(bytes) !== digest)
        throw new CustodyError(`${this.#name(name)} was changed after it was written.`);
      this.#files.set(name, bytes);
    }
  }

  /** A whole run, not a shard. */
  static run(path: string, options?: ReadOptions): Stored {
    const stored = new Stored(path, options);
    const { shard } = stored.manifest;
    if (!shard) return stored;
    throw new CustodyError(
      `${shown(resolve(path))} is shard ${shard.index}/${shard.of}. Join all with \`gatespike merge\`.`,
    );
  }

  record(): RunRecord {
    const { plan, baseline } = this.#parse(
      outputNames.plan,
      planFileSchema,
      this.#text(outputNames.plan),
    );
    const answers = new Answers(this.#lines(outputNames.answers, entrySchema));
    return { fingerprint: this.manifest.subject, plan, answers, baseline };
  }

  /** As they were written. */
  results(): Results {
    const report = this.#parse(outputNames.report, reportSchema, this.#text(outputNames.report));
    return { report, replays: this.#lines(outputNames.replays, replaySchema) };
  }

  #name(file: string): string {
    return shown(resolve(this.path, file));
  }

  #read(file: string): Buffer | undefined {
    const path = join(this.path, basename(file));
    if (!statSync(this.path, { throwIfNoEntry: false })?.isDirectory()) return undefined;
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
  }

  #bytes(file: string): Buffer {
    const bytes = this.#files.get(file);
    if (!bytes) throw new CustodyError(`the manifest does not cover ${this.#name(file)}.`);
    return bytes;
  }

  #text(file: string): string {
    const bytes = this.#bytes(file);
    if (bytes.length <= constants.MAX_STRING_LENGTH) return bytes.toString();
    throw new GatespikeError(
      "limit-exceeded",
      `${this.#name(file)} is past the limit of 512 MiB. Lower \`replayLimit\` or \`instances\`, or split the gates among several configurations.`,
    );
  }

  #lines<T>(file: string, schema: z.ZodType<T>): T[] {
    return Array.from(linesOf(this.#bytes(file)), (line) => this.#parse(file, schema, line));
  }

  /** Checked against its schema, and kept as it was written, so that keys keep their order. */
  #parse<T>(file: string, schema: z.ZodType<T>, text: string): T {
    try {
      const value: unknown = JSON.parse(text);
      schema.parse(value);
      return value as T;
    } catch (error) {
      throw new CustodyError(`${this.#name(file)} is not as gatespike writes it.`, {
        cause: error,
      });
    }
  }
}
