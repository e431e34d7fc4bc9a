// Carries what validators loaded from a run's calls into its journal and its fingerprint.
import { GatespikeError } from "../../base/errors.js";
import type { Fingerprint } from "../../plan/fingerprint.js";
import type { Project } from "../../plan/project.js";
import type { Loaded } from "../../validators/loaded.js";
import type { Validator } from "../../validators/validator.js";

/** The validators of one run. */
export class RunValidators {
  private constructor(private readonly validators: readonly Validator[]) {}

  static async open(project: Project, { validators }: Fingerprint): Promise<RunValidators> {
    return new RunValidators(
      await Promise.all(Object.keys(validators).map((id) => project.validator(id))),
    );
  }

  /** What each has loaded so far, if anything. */
  loaded(): [validator: string, files: Loaded][] {
    return this.validators.flatMap(({ id, watch }): [string, Loaded][] => {
      const files = watch.loaded();
      return files ? [[id, files]] : [];
    });
  }

  /** Takes in what was loaded for earlier or remote answers. It says what differs here, if anything does. */
  adopt(id: string, files: Loaded): string | undefined {
    const changed = this.validators.find((one) => one.id === id)?.watch.adopt(files) ?? [];
    return changed.length > 0 ? `validator "${id}" (${changed.join(", ")})` : undefined;
  }

  adoptFromWorker(id: string, files: Loaded): void {
    const changed = this.adopt(id, files);
    if (changed === undefined) return;
    throw new GatespikeError(
      "digests-differ",
      `a worker's checkout differs from the run's in ${changed}. Give both the same files.`,
    );
  }

  /** Takes each identity again. */
  async requireUnchanged(): Promise<void> {
    for (const validator of this.validators) await validator.requireUnchanged();
  }

  /** Requires them unchanged. The fingerprint that it gives has the files that were loaded. */
  async confirm(fingerprint: Fingerprint): Promise<Fingerprint> {
    const validators = { ...fingerprint.validators };
    await this.requireUnchanged();
    for (const [id, loaded] of this.loaded()) {
      const identity = validators[id];
      if (identity) validators[id] = { ...identity, loaded };
    }
    return { ...fingerprint, validators };
  }
}
