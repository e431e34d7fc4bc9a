// Describes a corruptor's options, from its schema.
import * as z from "zod";

export interface OptionEntry {
  /** A dotted path, for an option inside another. */
  name: string;
  type: string;
  required: boolean;
  default?: unknown;
  description?: string;
}

type Schema = z.core.$ZodType;

function typeWords(schema: Schema): string[] {
  const title = z.globalRegistry.get(schema)?.title;
  if (title) return [title];
  if (schema instanceof z.ZodPipe) return typeWords(schema.in);
  if (schema instanceof z.ZodEnum) return schema.options.map(String);
  if (schema instanceof z.ZodArray) return ["list"];
  if (schema instanceof z.ZodUnion) return [...new Set(schema.options.flatMap(typeWords))];
  if (schema instanceof z.ZodNumber)
    return [schema.format === "safeint" ? "whole number" : "number"];
  if (schema instanceof z.ZodBoolean) return ["true", "false"];
  return [schema instanceof z.ZodString ? "text" : "any value"];
}

/** A corruptor's options, read from the schema that checks them. */
export function optionsOf(schema: Schema | undefined): OptionEntry[] {
  if (!(schema instanceof z.ZodObject)) return [];
  return Object.entries<Schema>(schema.shape).flatMap(([name, outer]): OptionEntry[] => {
    const mayBeAbsent = outer instanceof z.ZodOptional || outer instanceof z.ZodDefault;
    const inner = mayBeAbsent ? outer.unwrap() : outer;
    if (inner instanceof z.ZodObject) {
      const nested = (part: OptionEntry) => ({
        name: `${name}.${part.name}`,
        required: part.required && !mayBeAbsent,
      });
      return optionsOf(inner).map((part) => ({ ...part, ...nested(part) }));
    }
    const description =
      z.globalRegistry.get(outer)?.description ?? z.globalRegistry.get(inner)?.description;
    const type = typeWords(inner)
      .join(", ")
      .replace(/, (?=[^,]*$)/, " or ");
    const fallback = outer instanceof z.ZodDefault ? { default: outer.def.defaultValue } : {};
    return [
      { name, type, required: !mayBeAbsent, ...fallback, ...(description && { description }) },
    ];
  });
}
