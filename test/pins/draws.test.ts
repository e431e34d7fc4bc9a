// README.md in this folder says how to read recorded/draws.txt, and how to record it again.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyOf, gatespike, readJson, readJsonLines, recorded } from "./program.js";
import { configuration } from "./released-gates.js";

/**
 * Each gate repeats some replays in fresh processes, which would take minutes here and show no new bytes.
 * So a tiny shard gives the plan, and the run resumes from a journal in which those repeats are already answered.
 */
async function runWithoutRepeats(project: string) {
  const run = ["run", "-c", "gatespike.json", "--jobs", "1"];
  const [shard, out] = [join(project, "shard-plan"), join(project, "out-answers")];
  await gatespike(project, [...run, "--shard", "1/9999", "--out", shard]);
  const { subject } = readJson(shard, "manifest.json");
  const { gates } = readJson(shard, "plan.json").plan;
  const judgement = { outcome: "miss", reason: "off-target", accepted: false, offTarget: [], blockers: [] };
  const repeats = gates.flatMap((gate) => gate.defects.map(({ id }) => ({ job: `again:${id}:${gate.id}`, judgement })));
  const journal = [{ tool: "gatespike", format: 1, subject }, ...repeats];
  mkdirSync(out);
  writeFileSync(join(out, "journal.jsonl"), journal.map((line) => `${JSON.stringify(line)}\n`).join(""));
  // As the only shard, it writes the answers and no reports.
  await gatespike(project, [...run, "--shard", "1/1", "--resume", "--out", out]);
  return { gates, answers: readJsonLines(out, "answers.jsonl") };
}

async function drawsOf(project: string): Promise<string[]> {
  const { gates, answers } = await runWithoutRepeats(project);
  const answerTo = new Map(answers.map((answer) => [answer.job, answer]));
  return gates.flatMap((gate) => {
    const digestOf = (kind: string, id: string): string => {
      const answer = answerTo.get(`${kind}:${id}:${gate.id}`);
      if (kind === "dose" && answer?.unrealisable) return "unrealisable";
      const digest = answer?.judgement?.offTarget[0];
      expect(digest, `${kind} ${id} of ${gate.id}: ${JSON.stringify(answer)}`).toMatch(/^[0-9a-f]{12}$/);
      return digest;
    };
    const line = (use: string, seed: string, words: string[]) =>
      `${use} ${gate.corpus} seed=${seed} ${words.join(" ")}`;
    if (gate.decoys) {
      const uses = new Set<string>(gate.decoys.map(({ use }) => use));
      return [...uses].map((use) => {
        const edits = gate.decoys
          .filter((decoy) => decoy.use === use)
          .map(({ id }) => `${id}:${digestOf("decoy", id)}`);
        return line(use, gate.id.at(-1), edits);
      });
    }
    const [{ count, instances }] = gate.arms;
    return instances.map((instance) => {
      const edits = instance.defects.map((id) => `${id}:${digestOf("replay", id)}`);
      if (count > 1) edits.push(`dose:${digestOf("dose", instance.seed)}`);
      return line(gate.corruptor, instance.id, edits);
    });
  });
}

test("every released corruptor draws the same defects, and writes the same bytes, on every format", async () => {
  const project = copyOf("inputs");
  writeFileSync(join(project, "gatespike.json"), JSON.stringify(configuration));
  const lines = (await drawsOf(project)).sort();
  expect(new Set(lines.map((line) => line.split(" ")[0])).size).toBe(56);
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot(join(recorded, "draws.txt"));
}, 300_000);
