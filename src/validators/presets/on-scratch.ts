// Gives each call of a tool that builds from files an empty database of its own, on a Postgres scratch server.
import { SettingError } from "../../base/errors.js";
import { variableIn } from "../../config/corpus-schema.js";
import { Scratch } from "../../data/backends/postgres/scratch.js";
import type { Kind } from "../kind.js";
import { unsetting } from "../process/tree.js";
import type { CallRequest, Runner } from "../validator.js";

/** A fault is told at the validator's own option. */
export function openScratch(written: string): Promise<Scratch> {
  return Scratch.open(written).catch((error: unknown) => {
    if (!(error instanceof SettingError)) throw error;
    throw new SettingError(["scratch"], error.message, { cause: error });
  });
}

/** The variables that could lead the tool to another database than its own. */
function unset(written: string): CallRequest["env"] {
  const names = Object.keys(process.env).filter(
    (name) => name.startsWith("PG") || name === variableIn(written),
  );
  return unsetting(names);
}

function withDatabase(runner: Runner, written: string): Runner {
  // One name serves every call, since a warm host keeps the variables that it started with.
  let own: { scratch: Scratch; name: string } | undefined;
  return {
    async call(call) {
      const env = { ...unset(written), ...call.env };
      // A copy of a database is on the server already.
      if (call.url !== undefined) return runner.call({ ...call, env });
      if (!own) {
        const scratch = await openScratch(written);
        own = { scratch, name: scratch.newName() };
      }
      await own.scratch.clone("template0", own.name);
      return runner.call({ ...call, env: { ...env, ...own.scratch.access(own.name).env } });
    },
    async close() {
      await runner.close();
      await own?.scratch.close();
      own = undefined;
    },
  };
}

export function onScratch(kind: Kind, written: string): Kind {
  const { fallback } = kind;
  return {
    ...kind,
    start: () => withDatabase(kind.start(), written),
    fallback: fallback && { ...fallback, kind: onScratch(fallback.kind, written) },
    async version() {
      // A wrong address is told before the first call.
      await (await openScratch(written)).close();
      return kind.version?.();
    },
  };
}
