// The qsv preset: runs `qsv validate` on each data file of a copy.
import {
  constants,
  copyFileSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { basename, join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import * as z from "zod";
import { type Blocker, definePreset, type PresetContext, SettingError } from "../../src/plugin.js";
import { isFile } from "../preset_kit/paths.js";
import { fileOption } from "../preset_kit/record-options.js";
import { schemaFiles, textsUnder } from "../preset_kit/schema-references.js";
import { blockersIn, unparseable } from "./errors.js";
import { leaveRecords } from "./input.js";

/** Adds the schemas that it refers to, and the tables of its `dynamicEnum`s, to the identity. */
function coverNamed(schema: string, context: PresetContext): void {
  const lookups = schemaFiles([schema], context).flatMap(({ path }) =>
    textsUnder("dynamicEnum", context.readDocument(path)),
  );
  for (const part of lookups.flatMap((lookup) => lookup.split("|"))) {
    if (isFile(resolve(context.directory, part))) context.file("schema", part);
  }
}

/** qsv reads no gzip. False if the file cannot be unpacked. */
function copyUnpacked(from: string, to: string): boolean {
  if (!/\.gz$/i.test(from)) {
    copyFileSync(from, to, constants.COPYFILE_FICLONE);
    return true;
  }
  let text: Buffer;
  try {
    text = gunzipSync(readFileSync(from));
  } catch {
    return false;
  }
  writeFileSync(to, text);
  return true;
}

export default definePreset({
  name: "qsv",
  summary: "Runs `qsv validate` with its JSON Schema.",
  install: "conda install -c conda-forge qsv",
  runtime: "program",
  options: z.strictObject({
    schema: z.string().min(1).describe("The JSON Schema, as `qsv schema` writes one."),
    file: fileOption,
    program: z
      .string()
      .min(1)
      .default("qsv")
      .describe("Its path, or another build such as qsvlite."),
    flags: z
      .array(z.string())
      .default([])
      .describe("More flags for `qsv validate`, such as --trim."),
  }),
  async prepare({ schema: written, file, program, flags }, context) {
    const schema = context.file("schema", written);
    if (!/\.json$/i.test(schema)) {
      throw new SettingError(
        ["schema"],
        "qsv takes a file for a schema only when its name ends in .json. Rename it.",
      );
    }
    coverNamed(schema, context);
    const data = await context.dataFiles(file, ["csv", "tsv"]);
    const argumentsFor = (input: string, { delimiter }: { delimiter?: string }): string[] => {
      const own = (flag: string, short: string, value: string | undefined): string[] =>
        value && !flags.some((one) => one.startsWith(flag) || one.startsWith(short))
          ? [flag, value]
          : [];
      // With more jobs, which of two equal rows it blames is a race.
      return [
        "validate",
        ...own("--jobs", "-j", "1"),
        ...own("--delimiter", "-d", delimiter),
        ...flags,
        input,
        schema,
      ];
    };
    return {
      program,
      versionArguments: ["--version"],
      oldest: { qsv: "14.0" },
      measuredWith: { loading: "each file by `qsv validate` itself", options: { flags } },
      env: { QSV_NO_UPDATE: "1", QSV_SKIP_FORMAT_CHECK: "1" },
      async check({ corpus, scratch, run }) {
        const { root, files } = data.inCopy(corpus);
        const found: Blocker[][] = [];
        for (const one of files) {
          if (!existsSync(join(root, one.file))) {
            found.push([{ code: "missing-file", file: one.file }]);
            continue;
          }
          // qsv writes its report beside its input and never removes an old one, so each input gets an empty folder.
          const input = join(
            mkdtempSync(join(scratch, "qsv-")),
            basename(one.file).replace(/\.gz$/i, ""),
          );
          if (!copyUnpacked(join(root, one.file), input)) {
            found.push([{ code: "unparseable", file: one.file }]);
            continue;
          }
          leaveRecords(input, one);
          const { code, stderr } = await run(argumentsFor(input, one));
          if (code === 0) continue;
          const report = `${input}.validation-errors.tsv`;
          const broken = unparseable(stderr, one.file);
          const listed = existsSync(report) ? readFileSync(report, "utf8") : "";
          const blockers = broken ? [broken] : blockersIn(listed, one.file);
          if (code !== 1 || blockers.length === 0)
            throw new Error(stderr.replaceAll(input, one.file));
          found.push(blockers);
        }
        return found.flat();
      },
      byHand(corpus) {
        const { root, files } = data.inCopy(corpus);
        return files.map((one) => argumentsFor(join(root, one.file), one));
      },
    };
  },
});
