// For `export`: the dose of a gate's instance "0", as a run would make it, with a label for each defect.
import type { ErrorCode } from "../../base/error-codes.js";
import { GatespikeError, SettingError } from "../../base/errors.js";
import { counted } from "../../base/text.js";
import { pairOf } from "../../config/load.js";
import { outputFormatOf } from "../../config/output-schema.js";
import type { Config, Expect, GateConfig } from "../../config/schema.js";
import type { Corpus } from "../../data/backends/files/corpus.js";
import type { FileEdit } from "../../data/change.js";
import type { DefectMaker, Drawn } from "../../plan/defect-maker.js";
import { armId, countOf, plainDecimal } from "../../plan/density.js";
import { expectationOf } from "../../plan/expectation.js";
import type { Project } from "../../plan/project.js";
import { instanceSeed, loadHash } from "../../plan/seed.js";
import { labelsOf } from "../../scoring/dose-labels.js";
import type { Fixture } from "../../scoring/schema.js";

export interface LabelledDose {
  arm: string;
  sites: number;
  count: number;
  edits: FileEdit[];
  truth: Pick<Fixture, "match" | "labels">;
}

const refusal = (arm: string, code: ErrorCode, message: string): GatespikeError =>
  new GatespikeError(code, `${arm}: ${code}: ${message}`);

function countFor(arm: string, density: number, sites: number): number {
  if (sites === 0) {
    const message = "the corruptor has nowhere to make a defect. Check its settings.";
    throw refusal(arm, "no-eligible-sites", message);
  }
  const count = countOf(density, sites);
  if (count > 0) return count;
  const share = `${plainDecimal(density)} of ${counted(sites, "site")}`;
  throw refusal(arm, "density-unrealisable", `${share} rounds to no defect. Raise --density.`);
}

/** The gate's `expect`, whose code is the class of its labels. */
function expectWithCode(
  config: Config,
  gate: GateConfig,
  { corruptor }: DefectMaker,
): Expect & { code: string } {
  if (corruptor.harmless) {
    const message = `${corruptor.name} makes no defect, so there is nothing to label.`;
    throw new SettingError(["use"], message);
  }
  // From the settings alone, so that the validator need not be installed.
  const validator = config.validators[pairOf(config, gate).validator] ?? {};
  const expect = expectationOf(config, gate, corruptor, outputFormatOf(validator) !== "exit-code");
  if (expect.code !== undefined) return { ...expect, code: expect.code };
  throw new SettingError(["expect"], "has no code, and a label needs one as its class. Add one.");
}

/** One cell whose text differs, which is most defects, need not be compiled to know it. */
function plainlyChanges({ injection, defect }: Drawn): boolean {
  const { changes, before, after } = injection;
  const isOneCell = changes.length === 1 && changes[0]?.kind === "set";
  const showsOwnText = before === undefined && after === undefined;
  return isOneCell && showsOwnText && defect.before !== defect.after;
}

export async function labelledDose(
  project: Project,
  gate: GateConfig,
  corpus: Corpus,
  { density, seed }: { density: number; seed: string },
): Promise<LabelledDose> {
  const maker = await project.maker(gate);
  if (maker.opened.table?.key) {
    throw new GatespikeError(
      "unsupported-defect",
      `gate "${gate.id}" edits a table of a database, and a fixture is made of files. Use \`replay --keep\` for a spiked copy.`,
    );
  }
  const arm = armId(gate.id, density);
  const sites = maker.sites.length;
  const count = countFor(arm, density, sites);
  const instance = instanceSeed(await loadHash(), seed, "0", arm);
  const { edits, truth } = await project.atGate(gate, ["corruptor"], () => {
    const expect = expectWithCode(project.config, gate, maker);
    const dose = maker.dose(instance, count);
    if ("unrealisable" in dose) {
      const message = `its ${count} defects cannot stand together: ${dose.unrealisable}. Lower --density.`;
      throw refusal(arm, "dose-unrealisable", message);
    }
    const drawn = maker.draw(instance, count);
    // A label for an edit that changes nothing would be a miss that no detector could avoid.
    const doubtful = drawn.filter((one) => !plainlyChanges(one));
    maker.tryEdits(new Map(doubtful.map((one) => [one.defect.id, one])));
    return { edits: dose.edit as FileEdit[], truth: labelsOf(drawn, expect, maker, corpus) };
  });
  if (corpus.isFile && edits.some((edit) => "deleted" in edit)) {
    const message = "it deletes the corpus's only file. Make the corpus a folder.";
    throw refusal(arm, "dose-unrealisable", message);
  }
  return { arm, sites, count, edits, truth };
}
