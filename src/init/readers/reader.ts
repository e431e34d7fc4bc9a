import type { Check, LeftOut } from "../claim.js";
import type { Folder } from "../folder.js";
import type { Tables } from "../tables.js";

export interface Surroundings {
  folder: Folder;
  tables: Tables;
  signal: AbortSignal;
}

/** Reads one tool's definitions. It never runs the tool, or any of the user's code. */
export interface Reader {
  /** Whether a file looks like a definition. It goes by the text, so that a broken one is still told of. */
  suspects(file: string, text: string): boolean;
  /** Nothing, where it proves to be none. Throws Unusable where it gives no validator. */
  read(file: string, around: Surroundings): Promise<(Check | LeftOut)[]>;
}

export const isDocumentFile = (file: string): boolean => /\.(json|ya?ml)$/i.test(file);

/** Whether JSON or YAML text has this key somewhere. */
export function hasKey(text: string, key: string): boolean {
  return new RegExp(`(^|[\\s{,])["']?${key}["']?\\s*:`).test(text);
}
