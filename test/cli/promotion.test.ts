import { generateKeyPairSync } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { digestOf } from "../../src/base/digest.js";
import { sealManifest } from "../../src/store/manifest.js";
import { verify as verifyRun } from "../../src/workflows/verify.js";
import { callCommandLine } from "../support/command-line.js";
import {
  checks,
  checksWhere,
  ordersConfig,
  ordersCsv,
  ordersProject,
  statusGate,
} from "../support/orders.js";
import { folder, gatespike, read, run, write } from "../support/project.js";

function keyPair(name) {
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  return {
    [`${name}.pem`]: privateKey.export({ type: "pkcs8", format: "pem" }),
    [`${name}.pub`]: publicKey.export({ type: "spki", format: "pem" }),
  };
}

/** Sets the clock of this process so many days ahead, until the test ends. */
function moveClock(days) {
  vi.setSystemTime(Date.now() + days * 864e5);
  onTestFinished(() => vi.useRealTimers());
}

let passed;
beforeAll(async () => {
  passed = ordersProject({}, { ...keyPair("ours"), ...keyPair("theirs") });
  expect((await run(passed, ["--sign", "ours.pem", "--out", "signed"])).code).toBe(0);
  expect((await run(passed, ["--out", "plain"])).code).toBe(0);
});

function copy() {
  const root = folder();
  fs.cpSync(passed, root, { recursive: true });
  return root;
}

const custody = {
  code: 4,
  stdout: "",
  stderr: expect.stringContaining("RUN INCOMPLETE / CUSTODY INVALID"),
};

describe("verify", () => {
  test("passes a run as it was written, and with --key only one signed by that key", async () => {
    const verify = (...args) => gatespike(passed, ["verify", ...args]);
    expect([
      (await verify("plain")).code,
      (await verify("signed", "--key", "ours.pub")).code,
    ]).toEqual([0, 0]);
    expect(await verify("signed", "--key", "theirs.pub")).toMatchObject(custody);
    expect(await verify("plain", "--key", "ours.pub")).toMatchObject(custody);
    expect(await verify("signed", "--key", "checks.mjs")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("openssl"),
    });
  });

  test.each(["plain", "signed"])(
    "fails a %s run with any file removed or one byte changed",
    (name) => {
      const out = join(copy(), name);
      const files = fs.readdirSync(out);
      expect(files).toHaveLength(8);
      for (const path of files.map((file) => join(out, file))) {
        const bytes = fs.readFileSync(path);
        const places = path.endsWith("manifest.json")
          ? [...bytes.keys()]
          : [0, bytes.length >> 1, bytes.length - 1];
        for (const at of places) {
          fs.writeFileSync(path, bytes.with(at, bytes[at] ^ 1));
          expect(() => verifyRun(out), `${path} at ${at}`).toThrow(/^RUN INCOMPLETE/);
        }
        fs.rmSync(path);
        expect(() => verifyRun(out)).toThrow(/is missing/);
        fs.writeFileSync(path, bytes);
      }
      expect(verifyRun(out).results.report.verdict).toBe("pass");
    },
  );

  test("derives the figures again, so digests that were made to fit do not help", () => {
    const out = join(copy(), "plain");
    const report = read(out, "report.json").replace('"recall": 1', '"recall": 0.9');
    const { digest: _, ...body } = JSON.parse(read(out, "manifest.json"));
    body.outputs["report.json"] = digestOf(report);
    write(out, { "report.json": report, "manifest.json": sealManifest(body) });
    expect(() => verifyRun(out)).toThrow(/do not follow from its recorded answers/);
  });

  test("every command that reads a stored run checks it first", async () => {
    const root = copy();
    fs.appendFileSync(join(root, "plain/replays.jsonl"), "\n");
    const calls = [
      ["show", "0", "--out"],
      ["replay", "0", "--out"],
      ["report"],
      ["diff", "signed"],
      ["check"],
      ["run", "--baseline"],
    ];
    for (const result of await Promise.all(
      calls.map((args) => gatespike(root, [...args, "plain"])),
    ))
      expect(result).toMatchObject(custody);
  });
});

describe("check", () => {
  test("passes today's files in another folder, whatever the comments say", async () => {
    const root = copy();
    fs.appendFileSync(join(root, "gatespike.yaml"), "# a comment\n");
    const { code, stderr } = await gatespike(root, [
      "check",
      "signed",
      "--key",
      "ours.pub",
      "--max-age",
      "1h",
    ]);
    expect([code, stderr]).toEqual([
      0,
      expect.stringContaining("checks is unchanged in checks.mjs. Any other file"),
    ]);
  });

  test.each([
    ["data/orders.csv", ordersCsv(41), 'corpus "shop" (orders.csv) changed'],
    ["data/new.csv", "a\n1\n", 'corpus "shop" (new.csv) changed'],
    ["checks.mjs", `${checks()}//`, 'validator "checks" changed'],
    ["gatespike.yaml", ordersConfig({ floor: 0.9 }), "the configuration changed"],
  ])("fails after an edit to %s", async (name, content, words) => {
    const root = copy();
    write(root, { [name]: content });
    expect(await gatespike(root, ["check", "plain"])).toMatchObject({
      code: 4,
      stderr: expect.stringContaining(words),
    });
  });

  test("fails a run that left a gate out, or is too old", async () => {
    const root = ordersProject({ gates: [statusGate(), statusGate({ id: "other" })] });
    expect((await run(root, ["--gate", "status"])).code).toBe(0);
    expect(await gatespike(root, ["check", "gatespike-out"])).toMatchObject(custody);
    moveClock(2);
    expect(await callCommandLine(passed, ["check", "plain", "--max-age", "24h"])).toMatchObject(
      custody,
    );
  });

  test("judges a waiver by today's date, while verify keeps the run's", async () => {
    const until = new Date(Date.now() + 2 * 864e5).toISOString().slice(0, 10);
    const root = ordersProject(
      { gates: [statusGate({ waiver: { reason: "soon", until } })] },
      { "checks.mjs": checksWhere("row < 9") },
    );
    expect((await run(root)).code).toBe(0);
    const codeOf = async (command) =>
      (await callCommandLine(root, [command, "gatespike-out"])).code;
    const today = await codeOf("check");
    moveClock(4);
    expect([today, await codeOf("check"), await codeOf("verify")]).toEqual([0, 1, 0]);
  });
});

describe("--baseline", () => {
  test("blocks a check weakened to 0.8, names the defects, and diff shows the same", async () => {
    const root = copy();
    // A file without records beside the data does not make it other data.
    write(root, { "checks.mjs": checksWhere("row % 5"), "data/README.md": "new" });
    const alone = await run(root, ["--out", "weak"]);
    const compared = await run(root, ["--baseline", "plain", "--verbose"]);
    const diff = await gatespike(root, ["diff", "plain", "weak"]);
    expect([alone.code, compared.code, diff.code]).toEqual([0, 1, 1]);
    const { defect } = alone.replays.find(({ outcome }) => outcome === "miss");
    for (const { stdout } of [compared, diff])
      expect(stdout).toMatch(new RegExp(`${defect}.*was hit, now miss`));
    expect((await gatespike(root, ["check", "gatespike-out"])).code).toBe(1);
    expect((await gatespike(root, ["diff", "weak", "plain"])).code).toBe(0);
  });

  test("that is also --out is exit 2, before anything is removed", async () => {
    const root = copy();
    fs.symlinkSync("plain", join(root, "latest"));
    expect((await run(root, ["--baseline", "latest/", "--out", "./plain"])).code).toBe(2);
    expect((await gatespike(root, ["verify", "plain"])).code).toBe(0);
  });
});

test("report writes the same reports again, in place or elsewhere", async () => {
  const root = copy();
  const names = ["report.html", "report.md", "junit.xml"];
  for (const name of names) fs.rmSync(join(root, "signed", name));
  expect((await gatespike(root, ["report", "signed"])).code).toBe(0);
  expect((await gatespike(root, ["report", "signed", "--out", "site"])).code).toBe(0);
  for (const name of names) expect(read(root, "site", name)).toBe(read(passed, "signed", name));
  expect((await gatespike(root, ["verify", "signed", "--key", "ours.pub"])).code).toBe(0);
  expect((await gatespike(root, ["report", "signed", "--out", "plain"])).code).toBe(2);
});
