// Reads a Soda checks file or contract as claims.
import { posix } from "node:path";
import { type ClaimSet, type ClaimsContext, type LeftOut, SettingError } from "../../src/plugin.js";
import { Claims } from "../preset_kit/claims.js";
import { mapping, text } from "../preset_kit/loose.js";
import { stemOf } from "../preset_kit/paths.js";
import { readChecks } from "./checks.js";
import { readContract } from "./contract.js";
import { Datasets } from "./dataset.js";

export async function readClaims(
  definition: string,
  { folder, tables, configured }: ClaimsContext,
): Promise<(ClaimSet | LeftOut)[]> {
  if (configured?.context.corpora[0]?.databases.length)
    throw new SettingError([], "on a database, Soda's gates are written by hand");
  const top = mapping(folder.document(definition));
  const claims = new Claims();
  const datasets = new Datasets(tables, claims);
  for (const [name, entry] of Object.entries(mapping(configured?.options.tables))) {
    const corpus = configured?.corpus ?? ".";
    const file = posix.join(corpus, text(mapping(entry).file ?? entry));
    datasets.files.set(name, folder.has(corpus) ? corpus : file);
  }
  if ("dataset" in top) await readContract(top, datasets);
  else await readChecks(top, datasets);
  const [first, ...others] = new Set(datasets.files.values());
  if (first === undefined)
    return claims.leftOut.map((one) => ({ ...one, written: `${definition}: ${one.written}` }));
  const isFolder = others.length === 0 && !folder.has(first);
  const root = isFolder ? first : folder.around([first, ...others]);
  const named = [...datasets.files].map(([name, file]) => [
    name,
    posix.relative(root, file) || ".",
  ]);
  return [
    {
      name: stemOf(definition),
      options: { checks: definition, tables: Object.fromEntries(named) },
      corpus: others.length === 0 ? first : root,
      claims: claims.found,
      leftOut: claims.leftOut,
      cost: { start: 1200, call: 80 + 5 * claims.found.length, cells: 0.5 },
      namesFiles: true,
      notes: datasets.notes,
    },
  ];
}
