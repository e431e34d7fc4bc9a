import { join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { errorCodes } from "../../src/base/error-codes.js";
import { GatespikeError as OwnError, traceOf } from "../../src/base/errors.js";
import { printFailure } from "../../src/cli/failure.js";
import {
  GatespikeError,
  loadConfig,
  MeasurementWithheldError,
  SettingError,
} from "../../src/index.js";
import { folder } from "../support/project.js";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function failureOf(name: string, content: string) {
  return loadConfig(join(folder({ [name]: content }), name)).catch((error) => error);
}

it("lists each code once", () => {
  expect(errorCodes).toEqual([...new Set(errorCodes)]);
});

it("is one class for our errors and for users' own, whatever their code", () => {
  class TeamError extends GatespikeError {}
  const errors = [
    new GatespikeError("my-code", "…"),
    new TeamError("my-code", "…"),
    new MeasurementWithheldError("my-code", "…"),
    new SettingError([], "…"),
    new OwnError("unknown-gate", "…"),
  ];
  expect(errors.every((error) => error instanceof GatespikeError)).toBe(true);
  expect(errors.filter((error) => error.code === "my-code")).toHaveLength(3);
  expect(new GatespikeError("my-code", "…").name).toBe("GatespikeError");
});

it("keeps the setting's own error when it adds the file and the line", async () => {
  const error = await failureOf("gatespike.yaml", "version: 3\n");
  expect(error.message).toMatch(/gatespike\.yaml:1:10: version/);
  expect(error.cause).toBeInstanceOf(SettingError);
  expect(error.cause.path).toEqual(["version"]);
});

it("prints the chain of causes only with GATESPIKE_DEBUG", async () => {
  const module = 'throw new Error("no settings", { cause: new RangeError("no vault") });';
  const error = await failureOf("gatespike.mjs", module);
  const printed = (debug: string) => {
    vi.stubEnv("GATESPIKE_DEBUG", debug);
    const write = vi.spyOn(process.stderr, "write").mockClear().mockReturnValue(true);
    expect(printFailure(error)).toBe(2);
    return write.mock.calls.map(([text]) => text).join("");
  };
  expect(printed("")).toBe(
    `gatespike: ${error.message}\nMore: docs/errors.md#invalid-configuration\n`,
  );
  expect(printed("1")).toMatch(
    /^gatespike: .*Caused by: Error: no settings\n +at .*Caused by: RangeError: no vault\n/s,
  );
});

it("ends a chain of causes that is a circle, or that leads to no error", () => {
  const circle = new Error("again");
  circle.cause = circle;
  expect(traceOf(circle)).toBe(circle.stack);
  expect(traceOf(new Error("outer", { cause: "a text" }))).toMatch(/\nCaused by: a text$/);
});
