// Tells a dbt test's blocker from that of the same test on another model. Its message ends "(on MODEL)".
import type { Claim } from "../../src/plugin.js";
import { literalPattern } from "../preset_kit/loose.js";

type Expect = Claim["expect"];

/** A source's table and a model's version follow a dot, which dbt's names spell as "_". */
function ending(models: readonly string[]): string {
  const spelled = models.map((model) => literalPattern(model).replace(/\\\.|_/g, "[._]"));
  return String.raw`.* \(on ${spelled.length > 1 ? `(${spelled.join("|")})` : spelled[0]}\)$`;
}

/** `start` is how dbt's name for the test starts, up to the model: "dbt_utils_accepted_range". */
export function testPattern(start: string, model: string): string {
  return `^${literalPattern(`${start}_${model.replace(".", "_")}`)}_${ending([model])}`;
}

/** A message such as `^unique_orders_` is meant for `orders`, and would take a test of `orders_enriched` too. */
export function exactExpect(expect: Expect): Expect {
  const { code, field, message = "" } = expect;
  const start = new RegExp(String.raw`^\^\w*?${literalPattern(code ?? "")}_(\w*[^\W_])_$`);
  const model = code === undefined ? undefined : start.exec(message)?.[1];
  if (model === undefined) return expect;
  // By hand, it may have been written up to the column.
  const beforeColumn = model.endsWith(`_${field}`) ? [model.slice(0, -`_${field}`.length)] : [];
  return { ...expect, message: message + ending([model, ...beforeColumn]) };
}
