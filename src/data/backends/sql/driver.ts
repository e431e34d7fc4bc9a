// Loads a database's driver, which is an optional package.
import { codeOf, GatespikeError } from "../../../base/errors.js";
import type { Engine } from "../../table.js";

const packages: Record<Engine, { title: string; install: string }> = {
  sqlite: { title: "SQLite", install: "node-sqlite3-wasm@0.8" },
  duckdb: { title: "DuckDB", install: "@duckdb/node-api" },
  postgres: { title: "Postgres", install: "pg@8" },
};

export async function driver<Module>(engine: Engine, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    if (codeOf(cause) !== "ERR_MODULE_NOT_FOUND") throw cause;
    const { title, install } = packages[engine];
    const remedy = `Install it beside gatespike: npm install ${install}`;
    throw new GatespikeError("missing-package", `A ${title} corpus needs its driver. ${remedy}`, {
      cause,
    });
  }
}
