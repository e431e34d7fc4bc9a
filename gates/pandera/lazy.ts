// Finds whether a project validates only polars LazyFrames with a schema, and so has none of its values checked.
import type { ClaimsContext } from "../../src/plugin.js";
import { list, mapping } from "../preset_kit/loose.js";
import { parsePython } from "../preset_kit/python-source.js";

const isTest = /(^|\/)(tests?\/|test_|conftest\.py$)|_test\.py$/;

/** The first file that does so. A test's frames are made up, so it counts only where nothing else validates. */
export async function lazyCaller(
  definition: string,
  name: string,
  context: ClaimsContext,
): Promise<string | undefined> {
  const { folder } = context;
  if (!/\bpolars\b/.test(folder.text(definition))) return undefined;
  const sources = folder.files
    .filter((file) => file.endsWith(".py"))
    .map((file) => ({ file, code: folder.text(file) }));
  if (sources.some(({ code }) => /validation_depth/i.test(code))) return undefined;
  const callers = sources.filter(
    ({ code }) => code.includes(name) && /validate|check_types/.test(code),
  );
  if (!callers.some(({ code }) => /scan_|lazy\(|LazyFrame/.test(code))) return undefined;
  const uses: { file: string; isLazy: boolean }[] = [];
  for (const { file } of callers) {
    const parsed = await parsePython("gates/pandera/pandera_lazy.py", file, context);
    for (const { schema, isLazy } of list(parsed.uses).map(mapping))
      if (schema === name) uses.push({ file, isLazy: isLazy === true });
  }
  const inPipeline = uses.filter(({ file }) => !isTest.test(file));
  const deciding = inPipeline.length > 0 ? inPipeline : uses;
  return deciding.every(({ isLazy }) => isLazy) ? deciding[0]?.file : undefined;
}
