// The program that holds a module validator. With arguments, it makes one call by hand: FILE CORPUS [OPTIONS].

import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { setImmediate, setTimeout } from "node:timers/promises";
import { inspect } from "node:util";
import { codeOf, messageOf, SettingError } from "../../base/errors.js";
import { importUserModule } from "../../base/import.js";
import { isMapping } from "../../base/mapping.js";
import { hasError, partNames } from "../output/parts.js";
import type { Reply } from "./host.js";
import { watchModules } from "./loaded-modules.js";

interface Load {
  file: string;
  /** Only a preset has options. */
  options?: unknown;
}

type Validate = (corpus: string) => unknown;

function complaint(error: unknown): string {
  console.error(error);
  return error instanceof Error ? `${error.name}: ${error.message}` : `It threw ${inspect(error)}`;
}

async function load({ file, options }: Load): Promise<Validate | Reply> {
  try {
    const exports = await importUserModule(file);
    // CommonJS that was compiled from a module has its default one level down.
    const validate = [exports.default, Object(exports.default).default, exports].find(
      (one) => typeof one === "function",
    );
    if (!validate) return { missing: { function: Object.keys(exports) } };
    if (options === undefined) return validate as Validate;
    const loaded = typeof exports.load === "function" ? await exports.load(options) : options;
    return (corpus) => validate(corpus, loaded);
  } catch (error) {
    if (error instanceof SettingError)
      return { missing: { setting: `${error.path.join(".")}: ${error.message}` } };
    const [, name] = /Cannot find (?:module|package) '([^']+)'/.exec(messageOf(error)) ?? [];
    return name && codeOf(error)?.endsWith("MODULE_NOT_FOUND")
      ? { missing: { package: name } }
      : { threw: complaint(error) };
  }
}

const plain = (part: unknown): unknown => (typeof part === "bigint" ? String(part) : part);

// A blocker may be an Error, or hold a whole record beside its parts.
const partsOf = (item: unknown): unknown =>
  isMapping(item) ? Object.fromEntries(partNames.map((name) => [name, plain(item[name])])) : null;

async function answer(validate: Validate, corpus: string, isPreset: boolean): Promise<Reply> {
  try {
    const value = await validate(corpus);
    const { blockers, rejected } =
      isPreset && isMapping(value) ? value : { blockers: value, rejected: undefined };
    if (Array.isArray(blockers))
      return { blockers: blockers.map(partsOf), rejected: rejected as boolean | undefined };
    return {
      returned:
        value === undefined || value === null ? String(value) : `a value of type ${typeof value}`,
    };
  } catch (error) {
    return { threw: complaint(error) };
  }
}

async function serve(): Promise<void> {
  const channel = new Socket({ fd: 3 });
  const takeLoaded = watchModules();
  const send = (reply: Reply): Promise<unknown> => {
    const loaded = takeLoaded();
    let line: string;
    try {
      line = JSON.stringify({ ...reply, loaded });
    } catch {
      line = JSON.stringify({
        returned: "a list that cannot be written as JSON",
        loaded,
        done: reply.done,
      });
    }
    return new Promise((sent) => channel.write(`${line}\n`, sent));
  };
  let waiting = true;
  let spent = false;
  process.on("uncaughtException", (error) => {
    const threw = complaint(error);
    // An error after the answer belongs to no later call.
    if (waiting) void send({ threw, spent: true, done: true });
    spent = true;
  });
  const requests = createInterface({ input: channel })[Symbol.asyncIterator]();
  const next = async <T>(): Promise<T> =>
    JSON.parse((await requests.next()).value ?? process.exit()) as T;
  const settings = await next<Load>();
  const validate = await load(settings);
  await send({ ...(typeof validate === "function" ? {} : validate), done: true });
  while (typeof validate === "function") {
    const { corpus } = await next<{ corpus: string }>();
    const before = process.getActiveResourcesInfo().length;
    const isBusy = (): boolean => process.getActiveResourcesInfo().length > before;
    waiting = true;
    const reply = await answer(validate, corpus, settings.options !== undefined);
    waiting = false;
    // Work that it left behind may never let go, so then the answer goes ahead. Otherwise one line is quicker.
    const goesAhead = isBusy();
    if (goesAhead) await send(reply);
    await setImmediate();
    // Files take a moment to close. Anything slower could fire during the next call, so that gets a new process.
    for (let turn = 0; turn < 5 && isBusy(); turn++)
      await (turn < 2 ? setImmediate() : setTimeout(1));
    await send({ ...(goesAhead ? {} : reply), spent: spent || isBusy(), done: true });
  }
}

async function byHand(file: string, corpus: string, options: string | undefined): Promise<void> {
  const validate = await load({ file, options: options && JSON.parse(options) });
  const reply =
    typeof validate === "function"
      ? await answer(validate, corpus, options !== undefined)
      : validate;
  const { blockers, rejected } = reply;
  for (const blocker of blockers ?? []) console.log(JSON.stringify(blocker));
  if (!blockers && !reply.threw) console.error(JSON.stringify(reply));
  if (!blockers) {
    process.exitCode = 2;
    return;
  }
  process.exitCode = (rejected ?? hasError(blockers.map(Object))) ? 1 : 0;
}

// A module that is also a script must not take these for its own arguments.
const [file, corpus, options] = process.argv.splice(2);
await (file && corpus ? byHand(file, corpus, options) : serve());
