// Reads the files of a rule corpus.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type * as z from "zod";
import {
  assertionSchema,
  attestationSchema,
  type Fault,
  manifestSchema,
  type Placed,
  type RuleCorpus,
  ruleSchema,
} from "./format.js";
import { brokenLinks } from "./links.js";

/** The corpus, or every way in which its files break the format. */
export function readRuleCorpus(root: string): RuleCorpus | Fault[] {
  const faults: Fault[] = [];

  function textOf(file: string): string | undefined {
    try {
      return decoded(readFileSync(join(root, file)));
    } catch (error) {
      const absent = error instanceof Error && "syscall" in error;
      const detail = absent
        ? `there is no file ${file}. A rule corpus is a folder with corpus.json, rules.jsonl, assertions.jsonl and attestations.jsonl.`
        : "the file is not UTF-8. Save it as UTF-8.";
      faults.push({ at: { file }, detail });
      return undefined;
    }
  }

  function parse<Value>(
    json: string,
    schema: z.ZodType<Value>,
    at: Fault["at"],
  ): Value | undefined {
    let value: unknown;
    try {
      value = JSON.parse(json);
    } catch {
      // The parser's own words differ between versions of Node, and a report must not.
      faults.push({
        at,
        detail: `this is not JSON. Write one object ${at.row ? "on each line" : "in the file"}.`,
      });
      return undefined;
    }
    const { data, error } = schema.safeParse(value, { reportInput: true });
    for (const { path, input, message } of error?.issues ?? []) {
      const field = path.join(".");
      const detail = `${field || "the record"} ${input === undefined ? `is missing: it ${message}` : message}.`;
      faults.push({ at, ...(field && { field }), detail });
    }
    return data;
  }

  function records<Value>(file: string, schema: z.ZodType<Value>): Placed<Value>[] {
    const lines = (textOf(file) ?? "").split("\n").filter((line) => line.trim() !== "");
    return lines.flatMap((line, index) => {
      const at = { file, row: index + 1 };
      const value = parse(line, schema, at);
      return value ? [{ ...value, ...at }] : [];
    });
  }

  const json = textOf("corpus.json");
  const manifest =
    json === undefined ? undefined : parse(json, manifestSchema, { file: "corpus.json" });
  const rules = records("rules.jsonl", ruleSchema);
  const assertions = records("assertions.jsonl", assertionSchema);
  const attestations = records("attestations.jsonl", attestationSchema);
  if (!manifest || faults.length > 0) return faults;
  const corpus = { root, horizon: manifest.horizon, rules, assertions, attestations };
  const broken = brokenLinks(corpus);
  return broken.length > 0 ? broken : corpus;
}

/** UTF-8, or UTF-16 with its byte order mark. Throws on anything else. */
export function decoded(bytes: Uint8Array): string {
  const marks: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };
  return new TextDecoder(marks[bytes.subarray(0, 2).join()] ?? "utf-8", { fatal: true }).decode(
    bytes,
  );
}
