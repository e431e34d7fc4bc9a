import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folder, repository } from "../support/project.js";

const built = (path) => JSON.stringify(join(repository, "dist/src", path));

const files = {
  "user.mts": `
    import { GatespikeError, MeasurementWithheldError, SettingError } from ${built("index.js")};
    class TeamError extends GatespikeError {}
    export const errors: GatespikeError[] = [
      new GatespikeError("my-code", "…"),
      new TeamError("my-code", "…"),
      new MeasurementWithheldError("my-code", "…"),
    ];
    export const isMine = (error: unknown) => error instanceof GatespikeError && error.code === "anything";
    export const isOther = (error: SettingError) => error.code === "anything";`,
  "ours.mts": `
    import { GatespikeError, hasCode } from ${built("base/errors.js")};
    hasCode(new GatespikeError("unknown-gate", "…"), "unknown-arm");
    hasCode(new GatespikeError("unknown-gait", "…"), "unknown-gate");
    hasCode(undefined, "unknown-ram");`,
};

it("compiles any error code of a user's, and no misspelt one of ours", () => {
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
  const compiler = join(repository, "node_modules/.bin/tsc");
  const { stdout } = spawnSync(compiler, [...flags, ...Object.keys(files)], {
    cwd: folder(files),
    encoding: "utf8",
  });
  expect(stdout.match(/^\S.*error TS.*/gm)).toEqual([
    expect.stringMatching(/^ours\.mts.*"unknown-gait"/),
    expect.stringMatching(/^ours\.mts.*"unknown-ram"/),
  ]);
});
