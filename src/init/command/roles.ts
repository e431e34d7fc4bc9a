// Tells from a step's words and source whether it checks data, and whether it is safe to run again and again.
import { basename, dirname, join, relative } from "node:path";
import { filesOf, lineOf, runnerOf, type Step } from "../../validators/command/follow.js";
import { mappingAt, mappingOf, sourceAt } from "../../validators/command/recipes.js";

/** `unsafe` installs, loads, deploys, serves or calls out. `script` has a name that says nothing, and code that validates. */
export type Role = "check" | "script" | "unsafe" | "other";

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "i");

const unsafeProgram = anyOf(
  /^(?:sudo|apt(?:-get)?|brew|pip3?|conda|mamba|gem|tox|nox|pre[-_]commit|gatespike|nodemon)(?: |$)/,
  /^(?:npm|yarn|pnpm|bun|uv|poetry|pipenv|pdm|bundle|composer|go|cargo) (?:install|ci|i|add|sync|pip|get|update|publish|version|audit)(?: |$)|^yarn$/,
  /^(?:curl|wget|ssh|scp|rsync|nc|ping|git|gh|dvc|docker\S*|kubectl|helm|terraform|aws|gcloud|gsutil|az|bq)(?: |$)/,
  /^(?:psql|pg_\w+|mysql\w*|mongo\w*|redis-cli|snowsql|twine|vercel|netlify|wrangler|heroku|sst|codecov|coveralls)(?: |$)/,
  /^(?:wait-on|wait-for\S*|lychee|linkinator|markdown-link-check|playwright|cypress|dbt (?:deps|debug))(?: |$)/,
  /--(?:watch(?:All)?|fix|write|update(?:-?snapshots?)?)(?: |$)|\bhttps?:\/\//,
);

const dataChecker = anyOf(
  /^(?:frictionless|goodtables|qsv|datapackage|tableschema|pandera|linkml|datacontract) (?:validate|test)/,
  /^(?:ajv(?:-cli)?|check[-_]jsonschema|jsonschema|yajsv|v8r|pajv|jv|jsonlint(?:-php)?|csvlint|csvclean|csv-validator|yamale|pykwalify)(?: |$)/,
  /^(?:great_expectations checkpoint run|cue vet|conftest test|linkml-validate|Rscript .*(?:testthat|devtools::test))/,
);

const interpreter = /^(?:node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|Rscript|julia|go)$/;
const checkWord = /^(?:check|valid|verif|tests?$|lint|audit|qa$|sanity)/;
const loaderWord =
  /^(?:(?:up|down|re)?load(?:er|ing)?|ingest\w*|import(?:er)?|seed|migrat\w+|fetch|sync|scrape\w*|deploy\w*|publish|release|install|setup|update|serve|server|notify)$/;
const healthWord =
  /^(?:health\w*|healthz|smoke|ping|uptime|liveness|readiness|alive|links?|urls?|connections?|connectivity)$/;

const callsOut = anyOf(
  /\b(?:requests|httpx|axios|https?)\.(?:get|head|post|put|request)\(|\burlopen\(|\baiohttp\b|(?<![.\w])fetch\(/,
);
const writesOut = anyOf(
  /\b(?:requests|httpx|axios)\.(?:post|put|patch|delete)\(|\.to_(?:sql|gbq)\(|\.write_database\(|\bpush_to_hub\(/,
  /(?:import|from|require\()\s*["']?(?:psycopg2?|pymysql|pymongo|boto3|snowflake|google\.cloud|pg|mysql2?|mongodb)\b/,
  /\binsert into\b/,
);
const validates =
  /\bvalidate\w*\(|\bassert\b|\.(?:safeP|p)arse\(.*\b(?:row|record|item|data)|check_types|jsonschema/;

const wordsIn = (text: string): string[] =>
  text
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/);

/** The value of `--name value` or `--name=value`. */
function optionIn(words: readonly string[], name: string): string | undefined {
  if (words.includes(name)) return words[words.indexOf(name) + 1];
  return words.find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** Whether a text sets a variable by which dbt would build elsewhere than its words and its folder say. */
export function redirectsDbt(text: string): boolean {
  const settings = text.matchAll(/\bDBT_(?:TARGET|PROFILES_DIR|PROJECT_DIR)\s*[:?]?=\s*(\S*)/g);
  return [...settings].some(([, value = ""]) => !/^["']?\.\/?["']?$/.test(value));
}

export const isDbt = (step: Step): boolean => lineOf(step).startsWith("dbt ");

/** Only a project that builds in a local DuckDB alone. Any other target would get the defects. */
function dbtRole({ words, cwd }: Step): Role {
  const option = (name: string): string | undefined => optionIn(words, name);
  const folder = option("--profiles-dir") ?? option("--project-dir") ?? ".";
  const targets = Object.values(mappingAt(join(cwd, folder, "profiles.yml"))).flatMap((profile) => {
    const { target, outputs } = mappingOf(profile);
    return outputs
      ? [mappingOf(mappingOf(outputs)[String(option("--target") ?? option("-t") ?? target)])]
      : [];
  });
  const isLocal = ({ type, path = "", attach }: Record<string, unknown>): boolean =>
    type === "duckdb" && !attach && /^(?::memory:|(?!\.\.)[\w.][\w./-]*|)$/.test(String(path));
  if (targets.length === 0 || !targets.every(isLocal)) return "unsafe";
  return ["build", "test"].includes(words[1] ?? "") ? "check" : "other";
}

function scriptRole(step: Step, script: string): Role {
  const source = sourceAt(script);
  const name = wordsIn(basename(script));
  const args = step.words
    .slice(1)
    .filter((word) => !/[./]/.test(word))
    .flatMap(wordsIn);
  const said = [...name, ...args];
  const isNamedCheck = [...wordsIn(relative(step.cwd, script)), ...args].some((word) =>
    checkWord.test(word),
  );
  // "validate_import.py" checks, and "validate_and_load.py" loads.
  const loads = said.some(
    (word, at) =>
      loaderWord.test(word) && (!checkWord.test(said[0] ?? "") || said[at - 1] === "and"),
  );
  const isOnline = callsOut.test(source);
  const isHealthCheck =
    said.some((word) => healthWord.test(word)) &&
    (isOnline || /health|smoke|ping/.test(said.join()));
  if (loads || isHealthCheck || writesOut.test(source)) return "unsafe";
  // A validator may fetch its schema.
  if (isOnline && !(isNamedCheck && /schema/i.test(source))) return "unsafe";
  if (isNamedCheck) return "check";
  return validates.test(source) ? "script" : "other";
}

const shellRole = (path: string): Role =>
  path.endsWith(".sh") ? scriptRole({ words: [path], cwd: dirname(path) }, path) : "other";
export const isCheckingScript = (path: string): boolean => shellRole(path) === "check";
export const isUnsafeScript = (path: string): boolean => shellRole(path) === "unsafe";

export function roleOf(step: Step): Role {
  const line = lineOf(step);
  if (unsafeProgram.test(line)) return "unsafe";
  if (isDbt(step)) return dbtRole(step);
  if (runnerOf(step)) return /health|smoke|e2e/.test(line) ? "unsafe" : "check";
  if (dataChecker.test(line)) return "check";
  const [program = ""] = step.words;
  const runsScript = interpreter.test(basename(program)) || program.includes("/");
  const [script] = runsScript
    ? filesOf(step).filter((path) => !/\.(json|ya?ml|csv|toml)$/.test(path))
    : [];
  return script ? scriptRole(step, script) : "other";
}
