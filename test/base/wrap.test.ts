import { expect, it } from "vitest";
import { wrapText } from "../../src/base/wrap.js";

it("fills a line to its width, and gives the later lines their own start", () => {
  const lines = wrapText("one two three four", { width: 9, first: "- ", rest: "  " });
  expect(lines).toEqual(["- one two", "  three", "  four"]);
});

it("keeps a long word whole, and a line break as text", () => {
  const lines = wrapText("see data/orders.csv a\nb", { width: 8, first: "# " });
  expect(lines).toEqual(["# see", "# data/orders.csv", "# a\\nb"]);
});
