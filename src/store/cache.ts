// The files of `--cache`.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod";
import { digestOf, digestOfValue } from "../base/digest.js";
import { outputNames } from "../base/output-names.js";
import { version } from "../base/package.js";
import type { Fingerprint } from "../plan/fingerprint.js";
import type { GatePlan } from "../plan/schema.js";
import { type CallEntry, entrySchema } from "../results/answers.js";
import { type Loaded, loadedSchema } from "../validators/loaded.js";
import { writeWhole } from "./files.js";

/** Part of every key. Raise it when a file's shape, or the way that answers are judged, changes. */
const revision = 2;

const fileSchema = z.object({ loaded: loadedSchema, entries: z.array(entrySchema) });

/** A gate's answers, and the files that the validator loaded to give them. */
export interface CachedAnswers {
  loaded: Loaded;
  entries: CallEntry[];
}

/** Stored answers: one file for each gate, corpus and validator identity. */
export class Cache {
  readonly #folder: string;

  /** It marks its folder at once, so that a corpus around it leaves it out. */
  constructor(path: string) {
    this.#folder = resolve(path, "gatespike-cache");
    mkdirSync(this.#folder, { recursive: true });
    writeFileSync(join(this.#folder, outputNames.marker), "");
  }

  /** The name of a gate's file: all that its answers depend on. */
  static keyOf(gate: GatePlan, { corpora, validators }: Fingerprint, redact: boolean): string {
    const key = [
      version(),
      revision,
      gate.digest,
      corpora[gate.corpus]?.digest,
      validators[gate.validator]?.digest,
      redact,
      // Only a staged gate's doses are screened.
      ...(gate.stages ? ["staged"] : []),
      ...[corpora[gate.corpus]?.schema ?? []].flat(),
    ];
    return `${digestOfValue(key).slice(-32)}.jsonl`;
  }

  /** Undefined when the file is damaged. */
  read(key: string): CachedAnswers | undefined {
    const path = join(this.#folder, key);
    if (!existsSync(path)) return { loaded: {}, entries: [] };
    const [digest, body = ""] = readFileSync(path, "utf8").split("\n");
    if (digest !== JSON.stringify(digestOf(key + body))) return undefined;
    const { loaded, entries } = fileSchema.parse(JSON.parse(body));
    return { loaded, entries: entries.filter((entry) => "job" in entry) };
  }

  write(key: string, answers: CachedAnswers): void {
    const body = JSON.stringify(answers);
    // Runs may share a cache, so each has a draft of its own.
    const draft = join(this.#folder, `${outputNames.draft}-${crypto.randomUUID()}`);
    writeWhole(
      join(this.#folder, key),
      [`${JSON.stringify(digestOf(key + body))}\n${body}\n`],
      draft,
    );
  }

  discard(): void {
    const ours = readdirSync(this.#folder).filter((name) => /^[0-9a-f]{32}\.jsonl$/.test(name));
    for (const name of ours) rmSync(join(this.#folder, name), { force: true });
  }
}
