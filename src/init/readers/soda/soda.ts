import { posix } from "node:path";
import { Claims } from "../../claim.js";
import { folderAround, stemOf } from "../../folder.js";
import { mapping } from "../../loose.js";
import { hasKey, type Reader } from "../reader.js";
import { readChecks } from "./checks.js";
import { readContract } from "./contract.js";
import { Datasets } from "./dataset.js";

export const soda: Reader = {
  suspects: (file, source) =>
    /\.ya?ml$/i.test(file) &&
    (/^["']?(checks for|for each) /m.test(source) || (/^dataset:/m.test(source) && hasKey(source, "columns"))),
  async read(definition, { folder, tables }) {
    const top = mapping(folder.document(definition));
    const claims = new Claims();
    const datasets = new Datasets(tables, claims);
    await ("dataset" in top ? readContract : readChecks)(top, datasets);
    const [first, ...others] = new Set(datasets.files.values());
    if (first === undefined) return claims.leftOut.map((one) => ({ ...one, written: `${definition}: ${one.written}` }));
    const root = folderAround([first, ...others]);
    const named = [...datasets.files].map(([name, file]) => [name, posix.relative(root, file)]);
    return [
      {
        definition,
        name: stemOf(definition),
        validator: { preset: "soda", checks: definition, tables: Object.fromEntries(named) },
        corpus: others.length === 0 ? first : root,
        claims,
        cost: { start: 1200, call: 80 + 5 * claims.found.length, cells: 0.5 },
        namesFiles: true,
        notes: datasets.notes,
      },
    ];
  },
};
