// Tells a definition by its text, before anything has parsed it.

/** Whether JSON or YAML text has this key somewhere. */
export function hasKey(text: string, key: string): boolean {
  return new RegExp(`(^|[\\s{,])["']?${key}["']?\\s*:`).test(text);
}
