// Writes docs/corruptors.md from the built definitions. Run `npm run build` first.
import { writeFileSync } from "node:fs";
import { allEntries } from "../dist/src/catalogue/entries.js";
import { cataloguePage } from "../dist/src/catalogue/markdown.js";

writeFileSync(new URL("../docs/corruptors.md", import.meta.url), cataloguePage(await allEntries()));
