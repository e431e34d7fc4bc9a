import { expect, it } from "vitest";
import { folder, noSharedData, read, run, sharedData } from "../support/project.js";

const checks = `
import { readFileSync } from "node:fs";
const questions = (path) => readFileSync(path, "utf8").trim().split("\\n").map((line) => JSON.parse(line).question);
export default (corpus) => {
  const [held, seen] = [new Set(questions(corpus + "/test.jsonl")), new Set()];
  return questions(corpus + "/train.jsonl").flatMap((question, at) => {
    const code = held.has(question) ? "LEAK" : seen.has(question) ? "DUPLICATE" : undefined;
    seen.add(question);
    return code ? [{ code, file: "train.jsonl", row: at + 1 }] : [];
  });
};`;

it.skipIf(noSharedData)(
  "on gsm8k, exact matching finds copies and leaks, and is blind to near duplicates",
  async () => {
    const lines = read(sharedData, "gsm8k/test.jsonl").split(/(?<=\n)/);
    const gateOf = (use, code, options = {}) => ({
      id: use,
      corruptor: { use, file: "train.jsonl", ...options, expect: { code, sameRow: true } },
    });
    const { code, gate, stdout } = await run(
      folder({
        "data/train.jsonl": lines.slice(0, 1000).join(""),
        "data/test.jsonl": lines.slice(1000).join(""),
        "checks.mjs": checks,
        "gatespike.yaml": {
          version: 1,
          densities: [0.02],
          instances: 1,
          corpora: { gsm8k: { path: "data" } },
          validators: { checks: { module: "./checks.mjs" } },
          gates: [
            gateOf("duplicate-record", "DUPLICATE"),
            gateOf("near-duplicate", "DUPLICATE"),
            gateOf("split-leak", "LEAK", { from: "test.jsonl" }),
          ],
        },
      }),
    );
    expect(gate("duplicate-record")).toMatchObject({ sites: 1000, replayed: 20, recall: 1 });
    expect(gate("near-duplicate")).toMatchObject({
      sites: 1000,
      replayed: 20,
      recall: 0,
      status: "not-sensitive",
    });
    expect(gate("split-leak")).toMatchObject({ sites: 319, replayed: 6, recall: 1 });
    expect([code, stdout]).toEqual([1, expect.stringContaining("the gate is blind here")]);
  },
);
