import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, afterEach, describe, expect, test } from "vitest";
import { chromiumPath, launchChromium } from "../../scripts/chromium.mjs";
import { visible } from "../../src/base/text.js";
import { renderSurveyHtml } from "../../src/report/html/survey/render.js";
import { hostile } from "../report/sample.js";
import { cell, surveyOf, surveySaying, wideSurvey } from "../report/survey-sample.js";
import { folder } from "../support/project.js";

describe.skipIf(!chromiumPath)("survey.html in Chromium", () => {
  let browser: Browser;
  const troubles = [];
  afterAll(() => browser?.close());
  afterEach(() => expect(troubles.splice(0)).toEqual([]));

  async function open(survey, options = {}) {
    browser ??= await launchChromium();
    const root = folder({ "survey.html": renderSurveyHtml(survey) });
    const url = pathToFileURL(join(root, "survey.html")).href;
    const page = await browser.newPage(options);
    page.on("console", (message) => troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("dialog", (dialog) => troubles.push(dialog.message()));
    page.on("request", (request) => request.url() === url || troubles.push(request.url()));
    await page.goto(url);
    return page;
  }

  test("a cell opens its examples and what the check said, by keyboard and without scripts", async () => {
    const cells = [cell("id", "missing-value", "through"), cell("total", "out-of-range", "partly")];
    const page = await open(surveyOf(cells), { javaScriptEnabled: false });
    const panel = page.getByRole("dialog");
    expect(await panel.count()).toBe(0);
    await page
      .getByRole("button", { name: "total has no out-of-range: partly caught" })
      .press("Enter");
    expect(await panel.innerText()).toMatch(
      /2 of 3 caught.*got through.*"12" → "-1".*row 1: total is wrong.*replay d3/s,
    );
    await page.keyboard.press("Escape");
    expect(await panel.count()).toBe(0);
    await page.getByRole("button", { name: "Examples" }).last().click();
    expect(await panel.innerText()).toContain("id has no missing-value");
  });

  test("500 fields fit a phone, in the dark, and can be filtered", async () => {
    const page = await open(wideSurvey(500), {
      viewport: { width: 360, height: 700 },
      colorScheme: "dark",
    });
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    await page.locator("[type=search]").fill("FIELD_49");
    expect(await page.locator("output").innerText()).toBe("11 of 501 match");
    expect(await page.locator(".grid tbody tr:visible").count()).toBe(11);
  });

  test("users' text stays text", async () => {
    const page = await open(surveySaying(hostile));
    expect(await page.locator(".grid tbody th").textContent()).toBe(visible(hostile));
    await page.locator("button.tile").first().click();
    expect(await page.locator(".panel:visible h3").textContent()).toBe(visible(hostile));
    expect([await page.locator("img, a").count(), await page.locator("script").count()]).toEqual([
      0, 1,
    ]);
  });
});
