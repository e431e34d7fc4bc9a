// The size of a large report.html, and how soon it can be used.
import { statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../scripts/chromium.mjs";
import { folder, gatespike, inTurns, under } from "./harness.mjs";

// It catches an empty status in every third record.
const check = `import { readFileSync } from "node:fs";
export default (file) => (/^\\d*[036],$/m.test(readFileSync(file, "latin1")) ? [{ code: "EMPTY" }] : []);`;

export async function page() {
  const corruptor = { use: "missing-value", field: "status", expect: "EMPTY" };
  const root = folder({
    "data.csv": `id,status\n${Array.from({ length: 2000 }, (_, row) => `${row},s${row}\n`).join("")}`,
    "check.mjs": check,
    "gatespike.yaml": {
      ...{ version: 1, densities: [0.1, 0.15, 0.25], instances: 2, replayLimit: "all" },
      corpora: { data: { path: "data.csv" } },
      validators: { check: { module: "./check.mjs" } },
      gates: Array.from({ length: 50 }, (_, index) => ({ id: `g${index}`, corruptor })),
    },
  });
  await gatespike(root, ["run"], { exits: [1] });
  const file = join(root, "gatespike-out/report.html");
  const browser = await launchChromium();
  try {
    const [{ seconds }] = await inTurns(3, async () => {
      const tab = await browser.newPage();
      const started = performance.now();
      await tab.goto(pathToFileURL(file).href);
      await tab.getByRole("searchbox").first().fill("row 1");
      const result = { seconds: (performance.now() - started) / 1000 };
      await tab.close();
      return result;
    });
    return [
      under(
        "report.html for 50 gates and 100,000 replays",
        statSync(file).size / 1e6,
        5,
        (size) => `${size.toFixed(1)} MB`,
      ),
      under("the same, loaded and its filter used", seconds, 2),
    ];
  } finally {
    await browser.close();
  }
}
