// Deriving gates can mean a whole build, so each command that does it must heed Ctrl-C there.
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { runCommandLine } from "../../src/cli/command-line.js";
import { folder, repository } from "../support/project.js";

const stored = join(repository, "test/fixtures/format-1/stored");

test.each(["check", "export"])("%s stops while it derives gates", async (command) => {
  const root = folder({
    "beds.jsonl": '{"id":1}\n{"id":2}\n',
    "bed.json": JSON.stringify({ type: "object", properties: { id: { minimum: 1 } } }),
    "gatespike.yaml": {
      version: 2,
      corpora: { beds: { path: "beds.jsonl" } },
      validators: { schema: { preset: "json-schema", schema: "bed.json", derive: true } },
    },
  });
  const own = {
    check: [stored],
    export: ["--gate", "beds-id-min", "--density", "1", "--out", join(root, "out")],
  };
  const args = [command, ...own[command], "-c", join(root, "gatespike.yaml")];
  const signal = AbortSignal.abort();
  const asked = vi.spyOn(signal, "throwIfAborted");
  vi.spyOn(process.stderr, "write").mockReturnValue(true);
  expect(await runCommandLine(args, signal)).toBe(130);
  // Any failure after an interrupt is 130, so this shows that the signal was what stopped it.
  expect(asked).toHaveBeenCalled();
});
