import { delimiter, dirname, join } from "node:path";
import { repository } from "./project.js";

// The real tools, as `node scripts/tools.mjs` installs them.
const tool = (path) => join(repository, ".tools", path);

/** Has Frictionless, pandera (pandas and polars), Great Expectations, dbt, Soda 4, DuckDB, PyArrow, Ruff and mypy. */
export const python = tool("venv/bin/python");
export const soda3Python = tool("soda3/bin/python");
export const qsv = tool("conda/bin/qsv");
export const actionlint = tool("conda/bin/actionlint");

/** For `run` and `gatespike`: as if the main virtual environment were active, with qsv on PATH and no telemetry. */
export const toolsEnv = {
  VIRTUAL_ENV: tool("venv"),
  PATH: [dirname(python), dirname(qsv), process.env.PATH].join(delimiter),
  DO_NOT_TRACK: "1",
  GX_ANALYTICS_ENABLED: "false",
  DBT_SEND_ANONYMOUS_USAGE_STATS: "false",
};
