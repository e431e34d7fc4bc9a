import { relative } from "node:path";
import { BaseSequencer } from "vitest/node";

// Vitest remembers only a file's last run, in which it may have been skipped.
const history = new Map();

/** A mutant's run stops at its first failure, so the files that killed the last mutants go first, and then the quick. */
export class LikelyKillersFirst extends BaseSequencer {
  async sort(files) {
    for (const { moduleId } of files) {
      const last = this.ctx.cache.getFileTestResults(
        `:${relative(this.ctx.config.root, moduleId)}`,
      );
      const { kills = 0, duration = 1 } = history.get(moduleId) ?? {};
      history.set(moduleId, {
        kills: 0.7 * kills + (last?.failed ? 1 : 0),
        duration: Math.max(duration, last?.duration ?? 0),
      });
    }
    const promise = ({ moduleId }) =>
      (history.get(moduleId).kills + 0.02) / history.get(moduleId).duration;
    return files.toSorted((a, b) => promise(b) - promise(a));
  }
}
