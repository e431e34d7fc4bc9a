// Writes schemas/ from the built zod schemas. Run `npm run build` first.
import { writeFileSync } from "node:fs";
import { jsonSchemas } from "../dist/src/catalogue/schemas.js";

for (const [name, schema] of Object.entries(await jsonSchemas())) {
  writeFileSync(
    new URL(`../schemas/${name}`, import.meta.url),
    `${JSON.stringify(schema, null, 2)}\n`,
  );
}
