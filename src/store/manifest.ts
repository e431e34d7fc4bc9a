// Seals and opens manifest.json.
import { createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import * as z from "zod";
import { digestOfValue } from "../base/digest.js";
import { CustodyError, GatespikeError } from "../base/errors.js";
import { fingerprintSchema } from "../plan/fingerprint.js";

const bodySchema = z.object({
  tool: z.literal("gatespike"),
  format: z.literal(1),
  version: z.string(),
  finished: z.iso.datetime(),
  /** Of a merged run: when its first shard finished. Merging old shards does not make them young. */
  oldestShard: z.iso.datetime().optional(),
  /** A shard alone is no run: it holds a plan and answers, and no report. */
  shard: z.object({ index: z.int(), of: z.int() }).optional(),
  subject: fingerprintSchema,
  outputs: z.record(z.string(), z.string()),
});

const hex = z.string().regex(/^([0-9a-f]{2})+$/);
const sealSchema = z.object({
  digest: z.string(),
  signature: z.strictObject({ key: hex, value: hex }).optional(),
});

export type Manifest = z.infer<typeof bodySchema>;

const textOf = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
const derOf = (key: KeyObject): string =>
  key.export({ type: "spki", format: "der" }).toString("hex");

/** manifest.json: the body, the body's own digest, and a signature over that digest. */
export function sealManifest(body: Manifest, key?: KeyObject): string {
  const digest = digestOfValue(body);
  const signature = key && {
    key: derOf(createPublicKey(key)),
    value: sign(null, Buffer.from(digest), key).toString("hex"),
  };
  return textOf({ ...body, digest, signature });
}

function isSigned(digest: string, { key, value }: { key: string; value: string }): boolean {
  try {
    const signer = createPublicKey({ key: Buffer.from(key, "hex"), type: "spki", format: "der" });
    return (
      derOf(signer) === key && verify(null, Buffer.from(digest), signer, Buffer.from(value, "hex"))
    );
  } catch {
    return false;
  }
}

const changedWords = (name: string): string => `${name} was changed after it was written.`;

/** Checks a manifest's every byte, and its signature, whatever format its body has. */
export function unsealed(
  name: string,
  bytes: Buffer,
): { body: Record<string, unknown>; signature?: { key: string } } {
  const changed = changedWords(name);
  let written: Record<string, unknown>;
  try {
    written = { ...JSON.parse(bytes.toString()) };
  } catch (error) {
    throw new CustodyError(changed, { cause: error });
  }
  const { digest: _digest, signature: _signature, ...body } = written;
  const seal = sealSchema.safeParse(written).data;
  if (seal?.digest !== digestOfValue(body) || !bytes.equals(Buffer.from(textOf(written))))
    throw new CustodyError(changed);
  const { digest, signature } = seal;
  if (signature && !isSigned(digest, signature))
    throw new CustodyError(`the signature in ${name} does not match it.`);
  return { body, signature };
}

/** With `key`, the manifest must have been signed by that key. */
export function openManifest(
  name: string,
  bytes: Buffer,
  key?: KeyObject,
): Manifest & { signed: boolean } {
  const { body, signature } = unsealed(name, bytes);
  if (key && !signature) throw new CustodyError(`${name} is not signed. Make the run with --sign.`);
  if (key && signature?.key !== derOf(key))
    throw new CustodyError(`${name} was signed with another key.`);
  if (typeof body.format === "number" && body.format > 1) {
    throw new GatespikeError(
      "newer-format",
      `${name} is in format ${body.format}. Upgrade gatespike to read it.`,
    );
  }
  const manifest = bodySchema.safeParse(body).data;
  if (!manifest) throw new CustodyError(changedWords(name));
  return { ...manifest, signed: signature !== undefined };
}
