// Tells the schema of a list of records from that of one record.
import type { Settings } from "../preset_kit/claims.js";
import { isMapping, texts } from "../preset_kit/loose.js";
import { schemaAt } from "./parts.js";

function isOfList({ type, items, properties }: Settings): boolean {
  // Held to one record, `items` would be passed over, and every record would pass.
  if (type === undefined) return isMapping(items) && properties === undefined;
  return texts(type).includes("array") && !texts(type).includes("object");
}

export function describesList(schema: Settings): boolean {
  const { $ref } = schema;
  const isLocal = typeof $ref === "string" && $ref.startsWith("#/");
  return isOfList(schema) || (isLocal && isOfList(schemaAt(schema, $ref.slice(1))));
}
