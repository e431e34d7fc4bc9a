// For `survey --write`: looks in built tables for a defect that fires each check that has no known corruptor.
import { GatespikeError } from "../../base/errors.js";
import type { CorruptorConfig } from "../../config/schema.js";
import type { Table } from "../../data/table.js";
import { Workspace } from "../../data/workspace.js";
import { type Check, SurveyJobs } from "../../execute/survey-jobs.js";
import type { FiredCheck } from "../../init/survey/fired-gates.js";
import { leadsIn } from "../../init/survey/leads.js";
import type { CheckBlocker } from "../../plan/checks.js";
import { DefectMaker } from "../../plan/defect-maker.js";
import type { Project } from "../../plan/project.js";
import { isHit, judge, matcher } from "../../results/outcome.js";

/** A defect makes a gate only if it fires the check at this many records in a row. Otherwise a sound check could be called blind. */
const recordsTried = 8;
const mostCalls = 80;

export interface Firing {
  fired: FiredCheck[];
  /** The names of the checks for which nothing was found. */
  unfired: string[];
  /** Those for which nothing was tried, since their validator fails its control. */
  untried: string[];
}

/** A defect that does not suit the table, or that the database refuses, is only a wrong guess. */
function wrongGuess(error: unknown): undefined {
  const isGuess = ["invalid-configuration", "unsupported-defect", "prevented"];
  if (error instanceof GatespikeError && isGuess.includes(error.code)) return undefined;
  throw error;
}

class Search {
  constructor(
    private readonly jobs: SurveyJobs,
    private readonly check: Check,
    private readonly directory: string,
  ) {}

  async defectFor(wanted: CheckBlocker): Promise<FiredCheck | undefined> {
    const { tables = [], text = "" } = wanted.lead ?? {};
    for (const table of tables) {
      const lastCall = this.jobs.calls + mostCalls;
      const request = { name: table, defaultName: undefined, reading: {}, needsRecords: true };
      const rows = (await this.check.dataset.open(request)).table as Table;
      for (const { use, ...options } of leadsIn(rows, text)) {
        if (this.jobs.calls >= lastCall) break;
        const corruptor = { use, table, ...options };
        const maker = await this.#firing(corruptor, wanted).catch(wrongGuess);
        if (maker) return { ...wanted, corruptor, sites: maker.siteTable && maker.sites.length };
      }
    }
    return undefined;
  }

  /** A check that only warns has fired too: its gate will say `unenforced`. */
  async #firing(corruptor: CorruptorConfig, { expect }: CheckBlocker) {
    const { dataset, corpus } = this.check;
    const maker = await DefectMaker.open("trial", corruptor, dataset, this.directory);
    const defects = maker.draw("trial", Math.min(recordsTried, maker.sites.length));
    for (const drawn of defects) {
      const { edit, places } = maker.alone(drawn);
      const [said] = await this.jobs.ask(0, corpus, edit);
      const judged = said && judge(said.answer, matcher(expect, places));
      if (!judged || !(isHit(judged) || ("reason" in judged && judged.reason === "unenforced")))
        return undefined;
    }
    return defects.length > 0 ? maker : undefined;
  }
}

function ungated({ blockers, listed }: Project): CheckBlocker[] {
  const hasGate = ({ validator, check }: CheckBlocker): boolean =>
    listed.some(
      ({ id, checks = [] }) =>
        id === validator && checks.some(({ name, gates }) => name === check && gates.length > 0),
    );
  return blockers.filter((one) => one.lead && !hasGate(one));
}

export async function fireChecks(project: Project, signal: AbortSignal): Promise<Firing> {
  const firing: Firing = { fired: [], unfired: [], untried: [] };
  const all = ungated(project);
  for (const id of new Set(all.map(({ validator }) => validator))) {
    const wanted = all.filter(({ validator }) => validator === id);
    const corpus = wanted[0]?.corpus as string;
    const dataset = await project.dataset(corpus);
    const check = { id, corpus, dataset, validator: await project.validator(id) };
    const workspace = new Workspace();
    const jobs = new SurveyJobs([check], workspace, signal, () => {});
    try {
      // A check that fires on the untouched tables would seem to answer any defect.
      if (await jobs.controlFirst()) {
        firing.untried.push(...wanted.map((one) => one.check));
        continue;
      }
      const search = new Search(jobs, check, project.directory);
      for (const one of wanted) {
        const found = await search.defectFor(one);
        if (found) firing.fired.push(found);
        else firing.unfired.push(one.check);
      }
    } finally {
      await jobs.close();
      workspace.remove();
    }
  }
  return firing;
}
