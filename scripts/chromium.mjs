// Starts the system's Chromium, for the screenshot and for the tests of the report's page.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The Chromium on the PATH, if there is one. Playwright downloads no browser of its own. */
export const chromiumPath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

export function launchChromium() {
  if (!chromiumPath)
    throw new Error("Chromium is not on the PATH. Install it, and run this again.");
  const args = [
    "--no-sandbox",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-lcd-text",
  ];
  return chromium.launch({ executablePath: chromiumPath, args });
}
