// Tells a project's data from its other JSON, YAML and TOML files, by their names.

/** Hidden folders, installed packages, and what builds and tools write. */
const generated =
  /(^|\/)(\.[^/]*|node_modules|vendor|site-packages|dist|build|target|out|te?mp|logs|coverage|htmlcov|dbt_packages|dbt_modules|[^/]*\.egg-info|gatespike[^/]*)(\/|$)/;

/** What tests and docs keep for themselves. */
const incidental =
  /(^|\/)(tests?|spec|__\w+__|fixtures?|testdata|snapshots?|mocks?|examples?|docs?)\//i;

const settingsNames = [
  // Manifests and lock files
  "package|composer|bower|deno|jsr|lerna|manifest|datapackage|dataset_infos?|codemeta|pubspec|chart",
  "pyproject|cargo|pipfile|pixi|environment|dependencies|packages|npm-shrinkwrap|pnpm-.*|(.*[-.])?lock",
  // Settings of tools
  "[jt]sconfig.*|biome|turbo|nx|vercel|netlify|renovate|angular|typedoc|bunfig|wrangler|fly|ruff|rustfmt",
  "mkdocs|codecov|action|.*compose.*|dbt_project|profiles|selectors|great_expectations|cloudbuild|serverless",
  "appveyor|azure-pipelines|dvc|params|(.*[-._])?(config|configuration|settings)",
  // Descriptions of data
  "(.*[-._])?schemas?|openapi|swagger|dataresource",
];
const settings = new RegExp(`(^|/)(${settingsNames.join("|")})\\.(jsonc?|ya?ml|toml)$`, "i");

/** How a JSON Schema, an API's description, or the checks of dbt, Soda or Great Expectations open. */
const definition =
  /\$schema"?\s*:\s*"?https?:\/\/json-schema\.org|^\s*"?(openapi|swagger|apiVersion|expectations|expectation_suite_name)"?\s*:|^checks for |^version: 2\s[\s\S]*^(models|sources|seeds|snapshots|macros|exposures):/m;

export const isGenerated = (file: string): boolean => generated.test(file);
export const isIncidental = (file: string): boolean => incidental.test(file);
export const isSettings = (file: string): boolean => settings.test(file);

/** In a folder test that has a folder train beside it. */
export function isTestSplit(file: string, files: readonly string[]): boolean {
  const parent = /^(.*\/|)test\//.exec(file)?.[1];
  if (parent === undefined || isIncidental(parent)) return false;
  return files.some((other) => other.startsWith(`${parent}train/`));
}

/** A Frictionless descriptor, which may have any name. */
const isDescriptor = (opening: string): boolean =>
  /\bpath"?\s*:/.test(opening) && /\bschema"?\s*:[\s{]*"?fields"?\s*:/.test(opening);

/** `opening` is the start of the file. */
export const isDefinition = (opening: string): boolean =>
  definition.test(opening) || isDescriptor(opening);
