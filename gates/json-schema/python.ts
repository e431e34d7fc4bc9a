// Holds records to a JSON Schema through Python's jsonschema, in one process that answers a line with a line.
import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { PresetHelpers, RecordIssue, RecordSchema } from "../../src/plugin.js";
import { baseOf, type SchemaFile } from "../preset_kit/schema-references.js";
import type { Draft } from "./drafts.js";
import { describesList } from "./list.js";

export interface Settings {
  python: string;
  script: string;
  /** The first is the one to hold records to. */
  schemas: SchemaFile[];
  draft: Draft | undefined;
  formats: boolean;
}

/** YAML and Parquet have numbers that JSON lacks. NaN must not arrive as null. */
function withAllNumbers(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return { "gatespike:int": String(value) };
  if (typeof value !== "number" || Number.isFinite(value)) return value;
  return { "gatespike:float": String(value) };
}

function start({ python, script }: Settings): (question: unknown) => Promise<RecordIssue[]> {
  const child = spawn(python, ["-B", script], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const questions = child.stdin as Socket;
  const answers = child.stdout as Socket;
  // A Python that has ended shows in the answer that it does not give.
  questions.on("error", () => {});
  // Between questions nothing may keep this process alive. Python ends when its input does.
  child.unref();
  questions.unref();
  return async (question) => {
    answers.ref();
    questions.write(`${JSON.stringify(question, withAllNumbers)}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Error("Python ended without an answer.");
    answers.unref();
    const { issues, fault } = JSON.parse(value);
    if (fault) throw new Error(fault);
    return issues;
  };
}

export default async function load(
  settings: Settings,
  { readDocument }: PresetHelpers,
): Promise<RecordSchema> {
  const schemas = settings.schemas.map(({ path, uri }) => {
    const contents = readDocument(path) as Record<string, unknown>;
    return { contents, uri, base: baseOf(contents, uri).replace(/#$/, "") };
  });
  const ask = start(settings);
  await ask({ schemas, draft: settings.draft, formats: settings.formats });
  if (describesList(schemas[0]?.contents ?? {}))
    return { isList: true, issues: (whole) => ask({ whole }) };
  // All of a file's records go in one question, which is far quicker than one for each.
  return {
    isList: true,
    issues: (value) => ask({ records: Array.isArray(value) ? value : [value] }),
  };
}
