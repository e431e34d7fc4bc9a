// `gatespike plan`: what a run would do, with no validator called.
import { type Outline, outlineOf } from "../plan/outline.js";
import type { Selection } from "../plan/plan.js";
import { openProject } from "./steps/inputs.js";

export async function plan(config: string | undefined, selection: Selection): Promise<Outline> {
  return outlineOf(await openProject(config, selection.signal), selection);
}
