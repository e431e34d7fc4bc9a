// One digest of all that a gate's result rests on, by which `run --changed` knows that it may be left out.
import { join } from "node:path";
import { digestOfValue } from "../base/digest.js";
import { realPath } from "../base/files.js";
import { version } from "../base/package.js";
import type { GateConfig } from "../config/schema.js";
import { moduleDigest } from "./find-corruptor.js";
import type { Inputs } from "./fingerprint.js";
import type { PlannedGate } from "./gate.js";
import type { Planned } from "./plan.js";
import type { Project } from "./project.js";

type CheckBasis =
  | { validator: string | undefined }
  | { checks: string[]; settings: unknown; measuredWith: unknown; preset: string | undefined };

/** Undefined unless the gate is derived, and its preset gives a digest for every check of it. */
function checkDigests({ derived, listed }: Project, gate: GateConfig): string[] | undefined {
  if (!derived.includes(gate)) return undefined;
  const { checks = [] } = listed.find(({ id }) => id === gate.validator) ?? {};
  const digests = checks.filter(({ gates }) => gates.includes(gate.id)).map(({ digest }) => digest);
  return digests.length > 0 && digests.every((digest) => digest !== undefined)
    ? digests
    : undefined;
}

/** A change of one check leaves the others alone, where the preset can tell them apart. */
function checkBasis(
  project: Project,
  config: GateConfig,
  { plan }: PlannedGate,
  inputs: Inputs,
): CheckBasis {
  const { digest, measuredWith } = inputs.validators[plan.validator] ?? {};
  const { skip: _skip, ...settings }: Record<string, unknown> = {
    ...project.config.validators[plan.validator],
  };
  // Nothing says which checks read the files under `inputs`, or which of them a command runs.
  const isWhole = settings.inputs !== undefined || settings.confirmWith !== undefined;
  const checks = isWhole ? undefined : checkDigests(project, config);
  if (!checks) return { validator: digest };
  return {
    checks,
    settings,
    measuredWith,
    preset: moduleDigest(String(settings.preset), project.directory),
  };
}

const namesRead = ({ maker }: PlannedGate): string[] => [
  ...maker.opened.files,
  ...maker.othersRead,
];

/** By gate. `checks` has the real paths of files that are no data, wherever they lie. */
export async function basesOf(
  planned: Planned,
  inputs: Inputs,
  checks: ReadonlySet<string>,
): Promise<Record<string, string>> {
  const { project, plan } = planned;
  const { source, gates, validators, corpora, accepted, retired, ...settings } = project.config;
  const run = digestOfValue([version(), settings, plan.seed]);
  const bases: Record<string, string> = {};
  for (const { id: corpus } of plan.corpora) {
    const here = [...planned.gates.values()].filter((gate) => gate.plan.corpus === corpus);
    const digests = inputs.corpora[corpus]?.files ?? {};
    const root = realPath((await project.dataset(corpus)).onDisk.root);
    const named = new Set(here.flatMap(namesRead));
    // A part that no gate names may be a lookup table of any check, unless the preset says otherwise.
    const unnamed = digestOfValue(
      Object.entries(digests).filter(([name]) => !named.has(name) && !checks.has(join(root, name))),
    );
    for (const gate of here) {
      const { id, digest } = gate.plan;
      const config = project.gate(id);
      const check = checkBasis(project, config, gate, inputs);
      const data = [
        namesRead(gate).map((name) => digests[name]),
        "checks" in check ? undefined : [unnamed, inputs.corpora[corpus]?.schema],
      ];
      bases[id] = digestOfValue([run, config, digest, check, data]).slice(-32);
    }
  }
  return bases;
}
