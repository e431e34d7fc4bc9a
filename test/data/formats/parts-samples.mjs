// The samples of single files, as two parts of one table, and gzipped.
import { gunzipSync, gzipSync } from "node:zlib";
import { samples } from "./samples.mjs";

function inParts(sample) {
  const { name, files, read } = sample;
  const parts = [`t/part-0-${name}`, `t/part-1-${name}`];
  return {
    ...sample,
    name: "t",
    inParts: true,
    files: Object.fromEntries(parts.map((part) => [part, files[name]])),
    read: (now) => parts.flatMap((part) => read({ [name]: now[part] })),
  };
}

function gzipped({ name, files, reading }) {
  return {
    name: `${name}.gz`,
    files: { [`${name}.gz`]: gzipSync(files[name]) },
    reading,
    unpack: (bytes) => ({ name, files: { [name]: gunzipSync(bytes) } }),
  };
}

const hasText = ({ name, files }) => files[name].length > 0;

export const partsSamples = {
  "csv parts": samples.csv.filter(hasText).map(inParts),
  "jsonl parts": samples.jsonl.filter(hasText).map(inParts),
};

export const gzipSamples = ["csv", "jsonl", "json", "yaml"].map((format) =>
  samples[format].map(gzipped),
);
