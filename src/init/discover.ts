// Looks through a folder for its data, its definitions and its own commands. `init` and a bare `survey` start here.
import { Commands } from "./command/find.js";
import { withRealCommand } from "./command/settings.js";
import { type Found, findValidators, type Tool } from "./find.js";
import { Folder } from "./folder.js";

export interface Discovered extends Found {
  folder: Folder;
  commands: Commands;
}

/** Each validator comes with the command that is likeliest to confirm it. `only` is as for `findValidators`. */
export async function discover(
  root: string,
  tools: readonly Tool[],
  only: string | undefined,
  signal: AbortSignal,
): Promise<Discovered> {
  const generated = tools.flatMap(({ claims }) => claims.generatedFolders ?? []);
  const folder = new Folder(root, generated);
  const found = await findValidators(folder, tools, only, signal);
  const commands = new Commands(folder, found.tables.files);
  const validators = found.validators.map((one) => withRealCommand(one, commands));
  return { ...found, validators, folder, commands };
}
