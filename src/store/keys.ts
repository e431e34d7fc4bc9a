// Reads signing keys.
import { createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";
import { readFileSync } from "node:fs";
import { GatespikeError } from "../base/errors.js";

const makers = {
  private: { read: createPrivateKey, remedy: "openssl genpkey -algorithm ed25519 -out key.pem" },
  public: { read: createPublicKey, remedy: "openssl pkey -in key.pem -pubout -out key.pub" },
};

/** Reads an Ed25519 key from a PEM file. */
export function readKey(path: string, kind: keyof typeof makers): KeyObject {
  const pem = readFileSync(path);
  let cause: unknown;
  try {
    const key = makers[kind].read(pem);
    if (key.asymmetricKeyType === "ed25519") return key;
  } catch (error) {
    // OpenSSL's own words name no remedy, so they stay out of the message.
    cause = error;
  }
  const message = `${path} is not an unencrypted Ed25519 ${kind} key in PEM form. Make one with: ${makers[kind].remedy}`;
  throw new GatespikeError("invalid-key", message, { cause });
}
