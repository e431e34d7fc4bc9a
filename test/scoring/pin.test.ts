import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CustodyError } from "../../src/base/errors.js";
import { openPinned } from "../../src/scoring/load.js";
import { pin } from "../../src/scoring/pin.js";
import { folder, read, write } from "../support/project.js";
import { decoy, pinned, planted } from "./support.js";

const fixtureOf = (text) =>
  join(folder({ "data/a.csv": "id\n1\n", "fixture.yaml": text }), "fixture.yaml");

describe("pin changes no byte but the two digests", () => {
  const tail = "\n\n# Written first.\nlabels:   []   # none yet\n";
  test.each([
    [
      "flow",
      "version: 1\nid: a # name\ncorpus: { path: data }",
      'version: 1\nid: a # name\nhash: "#"\ncorpus: { path: data, digest: "#" }',
    ],
    [
      "block",
      "version: 1\nid: a\ncorpus:\n    path: data  # here\n    class: synthetic",
      'version: 1\nid: a\nhash: "#"\ncorpus:\n    path: data  # here\n    digest: "#"\n    class: synthetic',
    ],
    [
      "placeholders",
      "version: 1\nhash: # later\nid: a\ncorpus:\n  digest:\n  path: data",
      'version: 1\nhash: "#" # later\nid: a\ncorpus:\n  digest: "#"\n  path: data',
    ],
    [
      "old values",
      "version: 1\nid: a\nhash: 'x'\ncorpus: {path: data, digest: sha256:…}",
      'version: 1\nid: a\nhash: "#"\ncorpus: {path: data, digest: "#"}',
    ],
    [
      "a byte order mark",
      "\ufeffid: a\nversion: 1\ncorpus: {path: data}",
      '\ufeffid: a\nhash: "#"\nversion: 1\ncorpus: {path: data, digest: "#"}',
    ],
  ])("%s", (_, before, after) => {
    for (const end of ["\n", "\r\n"]) {
      const file = fixtureOf((before + tail).replaceAll("\n", end));
      const { hash } = pin(file);
      expect(read(file).replace(/sha256:[0-9a-f]{64}/g, "#")).toBe(
        (after + tail).replaceAll("\n", end),
      );
      expect(openPinned(file).hash).toBe(hash);
    }
  });

  test.each([0, 2])("JSON stays JSON, at indent %i", (indent) => {
    const file = fixtureOf(
      JSON.stringify({ version: 1, id: "a", corpus: { path: "data" }, labels: [] }, null, indent),
    );
    const { hash } = pin(file);
    expect(JSON.parse(read(file))).toMatchObject({
      hash,
      corpus: { digest: expect.stringMatching(/^sha256:/) },
    });
  });

  test("a layout that it cannot edit is left alone, with the values to write", () => {
    const text = "version: 1\nid: &name data\ncorpus: { path: *name }\nlabels: []\n";
    const file = fixtureOf(text);
    expect(() => pin(file)).toThrow(/cannot be edited safely. Write `hash: "sha256:/);
    expect([read(file), fs.readdirSync(join(file, ".."))]).toEqual([
      text,
      ["data", "fixture.yaml"],
    ]);
  });
});

describe("after pinning", () => {
  const settings = {
    threshold: 0.5,
    corpus: { path: "data", class: "synthetic" },
    labels: [planted("A", 1, { preconditions: ["logged in"] }), decoy("D", 2)],
  };
  const edited = (from, to) => {
    const { file, hash } = pinned(settings);
    expect(read(file)).toMatch(from);
    fs.writeFileSync(file, read(file).replace(from, to));
    return { file, hash };
  };

  test.each([
    ["row 1", "row 3"],
    ["kind: decoy", "kind: planted"],
    ["class: dup", "class: other"],
    ["logged in", "logged out"],
    ["match: location", "match: target"],
    ["threshold: 0.5", "threshold: 0.4"],
    ["threshold: 0.5", ""],
    ["r7", "r8"],
    ["archive/**", "other/**"],
    ["synthetic", "held-out"],
    [/hash: .*/, ""],
    [/digest: .*/, ""],
  ])("changing %s to %j is refused", (from, to) => {
    expect(() => openPinned(edited(from, to).file)).toThrow(CustodyError);
  });

  test("a comment may change", () => {
    const { file, hash } = edited("labels:", "labels: # reviewed");
    expect(openPinned(file).hash).toBe(hash);
  });

  test("a changed or removed corpus is refused, and pinning it again gives another hash", () => {
    const { root, file, hash } = pinned(settings);
    write(root, { "data/a.csv": "id\n2\n" });
    expect(() => openPinned(file)).toThrow(/CUSTODY INVALID: the corpus .* changed after/);
    expect(pin(file).hash).not.toBe(hash);
    fs.rmSync(join(root, "data"), { recursive: true });
    expect(() => openPinned(file)).toThrow(/CUSTODY INVALID: the corpus .* was removed/);
  });
});

test.each([
  [
    { labels: [planted("A", 1), planted("A", 2)] },
    /fixture.yaml:\d+:\d+: labels\[1\]: another label is called "A"/,
  ],
  [
    { labels: [planted("A", 1), planted("B", 1, { target: "./a.csv" })] },
    /has the class, target and location of "A"/,
  ],
  [{ labels: [planted("A", 1), decoy("D", 1)] }, /is at the place of the decoy "D"/],
  [{ labels: [planted("A", 1, { kind: "plant" })] }, /Did you mean "planted"/],
  [{ treshold: 0.5 }, /Did you mean "threshold"/],
  [{ threshold: 50 }, /must be at most 1/],
  [{ scope: { exclude: ["!keep/**"] } }, /cannot start with "!"/],
  [{ corpus: { path: "." } }, /corpus.path: holds this fixture/],
  [{ corpus: { path: "nowhere" } }, /corpus.path: there is no file or folder/],
])("%j is refused by name", (settings, message) => expect(() => pinned(settings)).toThrow(message));
