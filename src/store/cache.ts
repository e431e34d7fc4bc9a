import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod";
import { digestOf, digestOfValue } from "../base/digest.js";
import { outputNames } from "../base/output-names.js";
import { version } from "../base/package.js";
import type { GatePlan } from "../plan/schema.js";
import { entrySchema, type JobEntry } from "../results/answers.js";
import type { Subject } from "../run/subject.js";
import { writeWhole } from "./files.js";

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
  static keyOf(gate: GatePlan, { corpora, validators }: Subject, redact: boolean): string {
    const key = [version(), gate.digest, corpora[gate.corpus]?.digest, validators[gate.validator]?.digest, redact];
    return `${digestOfValue(key).slice(-32)}.jsonl`;
  }

  /** Undefined when the file is damaged. */
  read(key: string): JobEntry[] | undefined {
    const path = join(this.#folder, key);
    if (!existsSync(path)) return [];
    const [digest, body = ""] = readFileSync(path, "utf8").split("\n");
    if (digest !== JSON.stringify(digestOf(key + body))) return undefined;
    return z
      .array(entrySchema)
      .parse(JSON.parse(body))
      .filter((entry) => "job" in entry);
  }

  write(key: string, entries: readonly JobEntry[]): void {
    const body = JSON.stringify(entries);
    // Runs may share a cache, so each has a draft of its own.
    const draft = join(this.#folder, `${outputNames.draft}-${crypto.randomUUID()}`);
    writeWhole(join(this.#folder, key), [`${JSON.stringify(digestOf(key + body))}\n${body}\n`], draft);
  }

  discard(): void {
    const ours = readdirSync(this.#folder).filter((name) => /^[0-9a-f]{32}\.jsonl$/.test(name));
    for (const name of ours) rmSync(join(this.#folder, name), { force: true });
  }
}
