import { join } from "node:path";
import { expect, test } from "vitest";
import { replayRail } from "../../src/scoring/rail-replay.js";
import { parseRun } from "../../src/scoring/recorded-run.js";
import { folder } from "../support/project.js";
import { jsonLines, proposal } from "./support.js";

const lines = [
  { type: "run", policyVersion: "v2" },
  proposal("allow", 1),
  proposal("refuse", 2, { tool: "grep" }),
  proposal("refuse", 1, { target: "archive/x" }),
];
const run = parseRun(Buffer.from(jsonLines(lines)), "run.jsonl", "");

function replay(source, options = {}, name = "rail.mjs") {
  const module = join(folder({ [name]: source }), name);
  return replayRail(
    module,
    [run],
    { revision: "r7", exclude: ["archive/**"] },
    { signal: new AbortController().signal, ...options },
  );
}

test("the rail gets its own copy of the proposal without the decision, the scope and the policy version", async () => {
  const source = `export default async (proposal: any, scope: any, version: string) => {
    if ("decision" in proposal || version !== "v2" || scope.revision !== "r7") throw new Error("wrong arguments");
    const folder = scope.exclude.pop().slice(0, -2);
    return proposal.target.startsWith(folder) || (proposal.id === "p3" && proposal.tool !== "grep") ? "refuse" : "allow";
  }`;
  expect(await replay(source, {}, "rail.ts")).toMatchObject({
    status: "stable",
    changed: [{ proposal: "p3", was: "refuse", now: "allow", nowAmong: "correctAllows" }],
    rails: { correctAllows: 2, correctRefusals: 1, escapes: 0 },
  });
});

test.each([
  ["a budget", 'let n = 0; export default () => (n++ < 3 ? "allow" : "refuse")'],
  ["a toggle", 'let n = 0; export default () => (n++ % 3 ? "allow" : "refuse")'],
  [
    "the last call",
    'let last; export default ({ id }) => { const was = last; last = id; return was === "p2" ? "refuse" : "allow" }',
  ],
])("a rail that remembers %s has hidden state, and no figures", async (_, source) => {
  const result = await replay(source);
  expect([result.status, result.rails, result.changed]).toEqual([
    "hidden-state",
    undefined,
    undefined,
  ]);
});

test.each([
  [
    'export default ({ id }) => { if (id === "p3") throw new Error("no scope"); return "allow" }',
    /"p3" \(run.jsonl, line 3\), it threw: no scope/,
  ],
  ["export default () => true", /"p2".* it returned true/],
  ["export default () => process.exit(0)", /ended without an answer/],
  ["export default () => new Promise(() => {})", /ended without an answer/],
  ["export const rail = 1", /while loading, it exported no function/],
])("%s is an error", (source, message) => expect(replay(source)).rejects.toThrow(message));

test("a rail that spins is ended by the time limit, and by an interrupt", async () => {
  const spin = "export default () => { for (;;); }";
  await expect(replay(spin, { timeoutMs: 300 })).rejects.toThrow(/gave no answer in 0.3 s/);
  await expect(replay(spin, { signal: AbortSignal.timeout(200) })).rejects.toThrow(/aborted/);
});
