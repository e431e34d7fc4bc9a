// Spreads a versioned dbt model into its versions, each with the tests that it has or inherits.
import type { Settings } from "../preset_kit/claims.js";
import { list, mapping, text, texts } from "../preset_kit/loose.js";

export interface Version {
  /** "legs.v1". */
  key: string;
  /** The names that its SQL file may have. */
  stems: string[];
  isLatest: boolean;
  settings: Settings;
}

function columnsOf(model: Settings, version: Settings): Settings[] {
  const listed = list(version.columns).map(mapping);
  const own = listed.filter(({ name }) => name !== undefined);
  const { include = "all", exclude } = listed.find((one) => "include" in one) ?? {};
  const isInherited = (name: string): boolean =>
    (include === "all" || include === "*" || texts(include).includes(name)) &&
    !texts(exclude).includes(name);
  const inherited = list(model.columns).map(mapping);
  return [...inherited.filter(({ name }) => isInherited(text(name))), ...own];
}

export function versionsOf(model: Settings): Version[] {
  const name = text(model.name);
  const versions = list(model.versions).map(mapping);
  const numbers = versions.map(({ v }) => text(v));
  const highest = numbers.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
  return versions.map((version) => {
    const isLatest = text(version.v) === (text(model.latest_version) || highest);
    const hasTests = "tests" in version || "data_tests" in version;
    return {
      key: `${name}.v${text(version.v)}`,
      stems: [text(version.defined_in), `${name}_v${text(version.v)}`, isLatest ? name : ""],
      isLatest,
      settings: {
        ...model,
        ...(hasTests && { tests: undefined, data_tests: undefined }),
        ...version,
        config: { ...mapping(model.config), ...mapping(version.config) },
        columns: columnsOf(model, version),
      },
    };
  });
}
