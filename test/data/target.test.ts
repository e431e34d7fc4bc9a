import { expect, test } from "vitest";
import { Corpus } from "../../src/data/backends/files/corpus.js";
import { openTarget } from "../../src/data/backends/files/target.js";
import { folder } from "../support/project.js";

const bytes = Buffer.from("x");

async function logo() {
  const corpus = new Corpus({ path: "." }, folder({ "logo.png": "0123", "other.png": "4567" }));
  return openTarget(corpus, { name: "logo.png", reading: {}, needsRecords: false });
}

test("a file without records takes changes of its own bytes", async () => {
  const { compile } = await logo();
  expect(compile([{ kind: "bytes", file: "logo.png", start: 1, end: 4, bytes }])).toMatchObject([
    { file: "logo.png", splices: [{ start: 1, end: 4, bytes }] },
  ]);
  expect(compile([{ kind: "delete-file" }])).toEqual([{ file: "logo.png", deleted: true }]);
});

test.each([
  [{ kind: "bytes", start: 2, end: 9, bytes }, /no bytes 2 to 9/],
  [{ kind: "bytes", file: "other.png", start: 0, end: 1, bytes }, /"other\.png"/],
  [{ kind: "delete-file", file: "other.png" }, /"other\.png"/],
  [{ kind: "drop-record", row: 1 }, /has no records to change/],
])("a file without records refuses change %#, and makes no other", async (change, message) => {
  const { compile } = await logo();
  expect(() => compile([change])).toThrow(message);
});
