// Reads blockers from a SARIF log.
import type { Blocker } from "../../base/blocker.js";
import { parseDocument, valueAt } from "./json.js";
import { blockerOf, Unreadable } from "./parts.js";

function listAt(value: unknown, path: string): unknown[] {
  const list = valueAt(value, path);
  return Array.isArray(list) ? list : [];
}

function ruleOf(result: unknown, run: unknown): unknown {
  const component = valueAt(result, "rule.toolComponent.index");
  const rules = listAt(
    run,
    typeof component === "number" ? `tool.extensions.${component}.rules` : "tool.driver.rules",
  );
  const index = valueAt(result, "ruleIndex") ?? valueAt(result, "rule.index");
  const id = valueAt(result, "ruleId");
  return (
    (typeof index === "number" && rules[index]) || rules.find((rule) => valueAt(rule, "id") === id)
  );
}

function fileOf(location: unknown, run: unknown): string | undefined {
  const index = valueAt(location, "index");
  const uri =
    valueAt(location, "uri") ??
    (typeof index === "number" && valueAt(run, `artifacts.${index}.location.uri`));
  if (typeof uri !== "string") return undefined;
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

function isComplaint(result: unknown): boolean {
  const kind = valueAt(result, "kind");
  if (kind === "pass" || kind === "notApplicable" || valueAt(result, "baselineState") === "absent")
    return false;
  return !listAt(result, "suppressions").some(
    (one) => (valueAt(one, "status") ?? "accepted") === "accepted",
  );
}

function blockerFrom(result: unknown, run: unknown): Blocker {
  const rule = ruleOf(result, run);
  const location = valueAt(result, "locations.0");
  // SARIF's default level is "warning", and only a failure takes its rule's level.
  const fails = (valueAt(result, "kind") ?? "fail") === "fail";
  const level = valueAt(result, "level") ?? (fails && valueAt(rule, "defaultConfiguration.level"));
  return blockerOf({
    code: valueAt(result, "ruleId") ?? valueAt(result, "rule.id") ?? valueAt(rule, "id"),
    message: valueAt(result, "message.text"),
    file: fileOf(valueAt(location, "physicalLocation.artifactLocation"), run),
    row: valueAt(location, "physicalLocation.region.startLine"),
    field: valueAt(location, "logicalLocations.0.name"),
    severity: level === "error" ? "error" : "warning",
  });
}

/** The results of a SARIF 2.1 log. */
export function readSarif(text: string): Blocker[] {
  const runs = valueAt(parseDocument(text), "runs");
  if (!Array.isArray(runs))
    throw new Unreadable('The output is not SARIF: it has no list of "runs".');
  return runs.flatMap((run) => {
    const results = valueAt(run, "results");
    const failed = listAt(run, "invocations").some(
      (one) => valueAt(one, "executionSuccessful") === false,
    );
    if (failed || !Array.isArray(results))
      throw new Unreadable("The SARIF log says that the tool did not finish.");
    return results.filter(isComplaint).map((result) => blockerFrom(result, run));
  });
}
