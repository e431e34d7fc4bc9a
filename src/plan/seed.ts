// Derives each instance's seed.
import xxhash from "xxhash-wasm";

/** xxHash64 of a value's JSON, as 16 hex digits. */
export type Hash = (value: unknown) => string;

let loading: Promise<Hash> | undefined;

// Not a top-level await, which would keep CommonJS programs from requiring the library.
export async function loadHash(): Promise<Hash> {
  loading ??= xxhash().then((hasher) => (value) => hasher.h64ToString(JSON.stringify(value)));
  return loading;
}

export function instanceSeed(
  hash: Hash,
  runSeed: string,
  instanceId: string,
  armId: string,
): string {
  return hash([runSeed, instanceId, armId]);
}
