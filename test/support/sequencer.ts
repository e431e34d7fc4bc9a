// Starts the slowest files first, since one that starts last leaves a core idle.
import { BaseSequencer, type TestSpecification } from "vitest/node";

// Vitest goes by size where it has no timings yet, and these are short.
const slowest = ["/test/pins/draws.", "/test/corpora/", "/test/data/formats/"];

const isSlow = ({ moduleId }: TestSpecification) => slowest.some((part) => moduleId.includes(part));

export class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const sorted = await super.sort(files);
    return [...sorted.filter(isSlow), ...sorted.filter((file) => !isSlow(file))];
  }
}
