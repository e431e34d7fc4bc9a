// Reads the named queries that return bad rows, for the presets that run them.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import * as z from "zod";
import { type PresetContext, SettingError } from "../../src/plugin.js";

const text = z.string().min(1);
const query = z.strictObject({
  sql: text,
  field: text.optional(),
  severity: z.enum(["error", "warning"]).optional(),
});

export type Query = z.infer<typeof query> & { name: string };

const heading = /^[ \t]*--[ \t]*name:[ \t]*(\S+).*$/im;

function noted(sql: string, key: string): string | undefined {
  return new RegExp(`^[ \\t]*--[ \\t]*${key}:[ \\t]*(\\S.*?)\\s*$`, "im").exec(sql)?.[1];
}

function queryOf(name: string, sql: string): Query {
  const severity = noted(sql, "severity")
    ?.toLowerCase()
    .replace(/^warn$/, "warning");
  if (severity === undefined || severity === "error" || severity === "warning")
    return { name, sql, field: noted(sql, "field"), severity };
  throw new SettingError(
    ["queries"],
    `the severity of "${name}" is "${severity}". Write error or warning.`,
  );
}

/** The queries under `-- name:` lines, and what comes before the first. A file without such a line is one query. */
function queriesIn(path: string): { setup: string; queries: Query[] } {
  const [setup = "", ...parts] = readFileSync(path, "utf8")
    .replace(/^\ufeff/, "")
    .split(heading);
  if (parts.length === 0)
    return { setup: "", queries: [queryOf(basename(path).replace(/\.sql$/i, ""), setup)] };
  return {
    setup,
    queries: parts.flatMap((name, at) =>
      at % 2 === 0 ? [queryOf(name, parts[at + 1] ?? "")] : [],
    ),
  };
}

function queriesAt(path: string): { setup: string; queries: Query[] } {
  if (!statSync(path).isDirectory()) return queriesIn(path);
  const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.sql$/i.test(name),
  );
  const files = names.sort().map((name) => queriesIn(join(path, name)));
  return {
    setup: files.map(({ setup }) => setup).join("\n;"),
    queries: files.flatMap(({ queries }) => queries),
  };
}

export const queriesOption = z
  .union([text, z.record(z.string(), z.union([text, query]))])
  .describe("A .sql file, a folder of them, or names with their SQL.");

export function namedQueries(
  written: z.infer<typeof queriesOption>,
  context: PresetContext,
): { setup: string; queries: Query[] } {
  const found =
    typeof written === "string"
      ? queriesAt(context.file("queries", written))
      : {
          setup: "",
          queries: Object.entries(written).map(([name, one]) =>
            typeof one === "string" ? queryOf(name, one) : { name, ...one },
          ),
        };
  if (found.queries.length > 0) return found;
  throw new SettingError(["queries"], "there is no query here. Add one that returns the bad rows.");
}
