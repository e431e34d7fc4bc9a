import { expect, test, vi } from "vitest";
import { ProgressPrinter } from "../../src/cli/progress.js";

function printed(isTTY, total, msPerCall) {
  vi.stubEnv("TERM", "xterm");
  let [text, time] = ["", 0];
  const printer = new ProgressPrinter({ isTTY, write: (more) => (text += more) }, () => time);
  printer.onProgress({ type: "planned", total, gates: 2 });
  for (let done = 1; done <= 30; done++) {
    time += msPerCall;
    printer.onProgress({ type: "answered", done, total });
  }
  printer.finish();
  return text;
}

test("a log gets a plain line now and then", () => {
  expect(printed(false, 40, 500)).toBe(
    "40 validator calls planned, for 2 gates.\n20 of 40 calls, 10 s left\n",
  );
});

test("a terminal gets one line with the time left, which is cleared at the end", () => {
  expect(printed(true, 40, 500).endsWith("\r\x1b[K30 of 40 calls, 5 s left\r\x1b[K")).toBe(true);
});

test("replayLimit is named once, when the calls are many or slow", () => {
  const mentions = (text) => text.split("replayLimit").length - 1;
  expect(
    [printed(false, 40, 500), printed(false, 400, 500), printed(false, 5000, 500)].map(mentions),
  ).toEqual([0, 1, 1]);
});
