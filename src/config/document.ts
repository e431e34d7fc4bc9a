// Reads a YAML or JSON file of settings, and gives a wrong setting its line.
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import { codeOf, GatespikeError, messageOf, SettingError } from "../base/errors.js";

/** A path as the user would type it from here. */
export function shown(path: string): string {
  const near = relative(process.cwd(), path) || ".";
  return near.startsWith("../..") ? path : near;
}

/** Whether a file of settings is JavaScript or TypeScript, which is run and not parsed. */
export const isProgram = (file: string): boolean => /\.[cm]?[jt]s$/.test(file);

function parse(file: string) {
  const lines = new LineCounter();
  const document = parseDocument(readFileSync(file, "utf8"), {
    lineCounter: lines,
    merge: true,
    prettyErrors: false,
  });
  const place = (offset: number): string =>
    `${shown(file)}:${lines.linePos(offset).line}:${lines.linePos(offset).col}`;
  return { document, place };
}

/** An alias can make a value hold itself, and then no message could quote it and no digest cover it. */
function withoutCircles(value: unknown): unknown {
  try {
    JSON.stringify(value);
  } catch (cause) {
    throw new Error("an alias stands inside its own anchor. Write that value out.", { cause });
  }
  return value;
}

/** Reads a YAML or JSON file. A number under one of `textKeys` is read as it was written: 007, not 7. */
export function readDocument(file: string, textKeys: readonly string[] = []): unknown {
  try {
    const { document, place } = parse(file);
    const [fault] = document.errors;
    if (fault) {
      const reason =
        fault.code === "MULTIPLE_DOCS"
          ? "a second YAML document starts here. Keep the settings in one."
          : `${fault.message}. Mend the syntax.`;
      throw new GatespikeError("invalid-configuration", `${place(fault.pos[0])}: ${reason}`, {
        cause: fault,
      });
    }
    for (const key of textKeys) {
      const node = isMap(document.contents) ? document.get(key, true) : undefined;
      if (isScalar(node) && typeof node.value === "number") node.value = node.source;
    }
    return withoutCircles(document.toJS());
  } catch (error) {
    if (error instanceof GatespikeError) throw error;
    const reason =
      codeOf(error) === "ENOENT" ? "there is no such file. Check the path." : messageOf(error);
    throw new GatespikeError("invalid-configuration", `${shown(file)}: ${reason}`, {
      cause: error,
    });
  }
}

function placeOf(file: string, path: readonly PropertyKey[]): string {
  if (isProgram(file)) return shown(file);
  try {
    const { document, place } = parse(file);
    for (let depth = path.length; depth > 0; depth--) {
      const node = document.getIn(path.slice(0, depth), true);
      if (isNode(node) && node.range) return place(node.range[0]);
    }
    return shown(file);
  } catch {
    return "the configuration";
  }
}

/** Gives a SettingError its file, line and key. `above` leads to the object that was being read. Other errors pass. */
export function located(error: unknown, file: string, above: readonly PropertyKey[] = []): unknown {
  if (!(error instanceof SettingError)) return error;
  const path = [...above, ...error.path];
  const key = path
    .map((part) => (typeof part === "number" ? `[${part}]` : `.${String(part)}`))
    .join("");
  const parts = [placeOf(file, path), key.replace(/^\./, ""), error.message];
  return new GatespikeError("invalid-configuration", parts.filter(Boolean).join(": "), {
    cause: error,
  });
}

/** Runs a step that reads the settings at `above` in `file`, and locates its faults there. */
export async function within<T>(
  file: string,
  above: readonly PropertyKey[],
  step: () => T | Promise<T>,
): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw located(error, file, above);
  }
}
