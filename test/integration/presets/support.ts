import { join } from "node:path";
import { expect } from "vitest";
import { parse, stringify } from "yaml";
import { filesOf, folder, read, repository, run } from "../../support/project.js";
import { python, toolsEnv } from "../../support/tools.js";
import { validatorWith } from "../../support/validators.js";

export const example = (name) => filesOf(join(repository, "corpora/tools", name));

/** These files, with one text replaced in one of them. */
export function edited(files, name, from, to) {
  const text = String(files[name]);
  expect(text.replace(from, to)).not.toBe(text);
  return { ...files, [name]: text.replace(from, to) };
}

/** These files, with their gatespike.yaml changed in place by `change`. */
export function configured(files, change) {
  const config = parse(String(files["gatespike.yaml"]));
  change(config, Object.values(config.validators)[0]);
  return { ...files, "gatespike.yaml": stringify(config) };
}

/** The Soda example, with a SodaCL file for Soda 3 in the place of its contract. */
export function soda3Example(settings = {}) {
  const checks = `checks for sightings:
  - duplicate_count(id) = 0
  - missing_count(species) = 0
  - invalid_count(species) = 0:
      valid values: [heron, swift, tern, wren]
`;
  return configured({ ...example("soda"), "checks.yml": checks }, (config, validator) => {
    Object.assign(validator, { checks: "checks.yml", ...settings });
    for (const gate of config.gates) gate.corruptor.expect.code += "_count";
  });
}

/**
 * Runs the built command in a new folder, and checks that it wrote nothing there but its output.
 * Each further job would import the tool again.
 */
export async function measured(files, jobs = 1) {
  const root = folder(files);
  const before = filesOf(root);
  const result = await run(root, ["--jobs", String(jobs)], toolsEnv);
  expect(filesOf(root)).toEqual(before);
  const recalls = Object.fromEntries(
    result.report?.gates.map((gate) => [gate.id, gate.recall]) ?? [],
  );
  const reasons = (id) => [
    ...new Set(result.replays.filter(({ gate }) => gate === id).map(({ reason }) => reason)),
  ];
  return { ...result, recalls, reasons };
}

/** Every gate is withheld, and the tool's own words are shown. */
export function expectControlFailed(result, complaint) {
  expect(result.code, result.stderr).toBe(3);
  for (const { refusal } of result.report.gates) {
    expect(refusal).toMatchObject({
      code: "control-failed",
      message: expect.stringMatching(complaint),
    });
  }
  expect(result.stdout.replace(/\s+/g, " ")).toMatch(complaint);
  expect(result.replays).toEqual([]);
}

/** A new process takes seconds, so this measures a single defect. */
export async function expectWarmEqualsCold(files) {
  const replaysOf = async (warm) => {
    const result = await measured(
      configured(files, (config, validator) => {
        Object.assign(config, { replayLimit: 1, gates: config.gates.slice(0, 1) });
        validator.warm = warm;
      }),
    );
    expect(
      result.replays.map(({ outcome }) => outcome),
      result.stderr,
    ).toEqual(["hit"]);
    return read(result.out, "replays.jsonl");
  };
  const [warm, cold] = await Promise.all([replaysOf(true), replaysOf(false)]);
  expect(cold).toBe(warm);
}

/** A function from changed files to the preset's answer. */
export async function caller(settings, files, path = "data") {
  return (await validatorWith({ interpreter: python, ...settings }, files, { path })).call;
}

/** An answer's blockers, each as "code field row severity", or its error. */
export const brief = ({ blockers, error, detail }) =>
  blockers?.map(({ code, field, row, severity }) =>
    [code, field, row, severity].filter(Boolean).join(" "),
  ) ?? `${error}: ${detail}`;

/** A CSV of `count` records; `changed` has whole lines by record number. */
export const csv = (header, count, line, changed = {}) =>
  `${[header, ...Array.from({ length: count }, (_, index) => changed[index + 1] ?? line(index + 1))].join("\n")}\n`;
