// Measures the shop example, and writes the top of its page to docs/report.png. Needs a build, and Chromium.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launchChromium } from "./chromium.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const browser = await launchChromium();
const out = mkdtempSync(join(tmpdir(), "gatespike-screenshot-"));
try {
  const command = [
    "dist/src/cli/main.js",
    "run",
    "-c",
    "corpora/shop/gatespike.yaml",
    "--out",
    out,
  ];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  if (status !== 1 || !stdout)
    throw new Error(`The shop should be blocked, but the run exited ${status}.\n${stderr}`);
  const width = 1120;
  const page = await browser.newPage({ viewport: { width, height: 800 }, colorScheme: "light" });
  await page.goto(pathToFileURL(join(out, "report.html")).href);
  const strip = await page.locator(".strip").first().boundingBox();
  const clip = { x: 0, y: 0, width, height: Math.ceil(strip.y + strip.height + 18) };
  await page.screenshot({ path: "docs/report.png", fullPage: true, clip });
} finally {
  await browser.close();
  rmSync(out, { recursive: true, force: true });
}
