import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { chromiumPath, launchChromium } from "../../scripts/chromium.mjs";
import { visible } from "../../src/base/text.js";
import { renderHtml } from "../../src/report/html/render.js";
import {
  blind,
  hostile,
  largeResults,
  manyGates,
  measured,
  resultsOf,
  resultsSaying,
  withheld,
} from "../report/sample.js";
import { folder } from "../support/project.js";

describe.skipIf(!chromiumPath)("report.html in Chromium", () => {
  let browser: Browser;
  const troubles = [];
  afterAll(() => browser?.close());
  afterEach(() => expect(troubles.splice(0)).toEqual([]));

  async function open(results, options = {}) {
    browser ??= await launchChromium();
    const url = pathToFileURL(
      join(folder({ "report.html": renderHtml(results) }), "report.html"),
    ).href;
    const page = await browser.newPage(options);
    page.on("console", (message) => troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("dialog", (dialog) => troubles.push(dialog.message()));
    page.on("request", (request) => request.url() === url || troubles.push(request.url()));
    await page.goto(url);
    return page;
  }

  const mixed = resultsOf([measured("all-caught"), blind("blind")]);
  const shownRows = (page) => page.locator(".missed li:visible");

  test("opens on the verdict and the worst gate, and filters its defects", async () => {
    const page = await open(mixed);
    expect(await page.locator("h1").innerText()).toContain("Blocked");
    expect(await page.locator(".overview a").allInnerTexts()).toEqual(["blind", "all-caught"]);
    expect(await shownRows(page).count()).toBe(21);
    await page.getByRole("searchbox").fill("VALUE-2");
    expect(await shownRows(page).count()).toBe(10);
    expect(await page.locator("output").innerText()).toBe("10 of 21 match");
    await page.getByRole("searchbox").fill("");
    expect(await shownRows(page).count()).toBe(21);
  });

  test("a gate is reached and opened by keyboard", async () => {
    const page = await open(mixed);
    const chart = page.locator("#gate-all-caught .plot");
    expect(await chart.isVisible()).toBe(false);
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    expect(await chart.isVisible()).toBe(true);
  });

  test("is whole without scripts", async () => {
    const page = await open(mixed, { javaScriptEnabled: false });
    expect([await shownRows(page).count(), await page.getByRole("searchbox").count()]).toEqual([
      21, 0,
    ]);
  });

  test("fits a phone, in the dark, with long names", async () => {
    const results = resultsOf([blind("a_long_name_".repeat(8)), withheld("b"), measured("c")]);
    const page = await open(results, {
      viewport: { width: 360, height: 700 },
      colorScheme: "dark",
    });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    expect(await page.evaluate("getComputedStyle(document.body).backgroundColor")).toBe(
      "rgb(18, 20, 23)",
    );
  });

  test("users' text is shown as it was written", async () => {
    const page = await open(resultsSaying(hostile));
    expect(await page.locator(".overview a").allTextContents()).toContain(visible(`a${hostile}`));
    expect([await page.locator("img").count(), await page.locator("script").count()]).toEqual([
      0, 1,
    ]);
  });

  test("1,000 gates open on what blocks, and are found by the filter or a link", async () => {
    const page = await open(manyGates(), { viewport: { width: 360, height: 700 } });
    const shown = () => page.locator(".gate > summary h3:visible").allTextContents();
    expect(await shown()).toEqual(["✗gate-39", "✗gate-439", "✗gate-839"]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    const filter = page.getByLabel("Filter the gates");
    await filter.fill("TABLE-7.csv thin-evidence");
    expect(await shown()).toEqual([207, 407, 607, 7, 807].map((at) => `!gate-${at}`));
    expect(await page.locator(".gate-filter output").innerText()).toBe("5 of 1000 gates match");
    await filter.fill("");
    expect(await shown()).toHaveLength(3);
    await page.evaluate("location.hash = 'gate-gate-500'");
    await page.locator("#gate-gate-500 table").waitFor();
  });

  test("users' text stays text in the groups and their filter", async () => {
    const gates = Array.from({ length: 21 }, (_, at) =>
      blind(hostile + at, { file: hostile, corruptor: hostile }),
    );
    const page = await open(resultsOf(gates));
    expect(await page.locator(".group > summary h3").textContent()).toBe(visible(hostile));
    await page.getByLabel("Filter the gates").fill("<img heading20");
    expect([
      await page.locator(".gate:visible").count(),
      await page.locator("img").count(),
    ]).toEqual([1, 0]);
  });

  test("the filter works with 50 gates and 100,000 replays", async () => {
    const page = await open(largeResults());
    const gate = page.locator("#gate-gate-0");
    await gate.locator("summary").click();
    await gate
      .getByRole("searchbox")
      .fill(await gate.locator(".missed li code").last().innerText());
    expect(await gate.locator(".missed li:visible").count()).toBe(1);
  });
});
