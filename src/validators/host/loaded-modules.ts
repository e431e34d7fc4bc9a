// Lists the modules that this process loads, in the host of a module validator.
import { Session } from "node:inspector";
import { createRequire } from "node:module";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * Gives the function that lists the files loaded since it was last called. The inspector sees ES
 * modules, CommonJS and compiled TypeScript alike, with no loader thread. JSON is in require's cache.
 */
export function watchModules(): () => string[] {
  const { cache } = createRequire(import.meta.url);
  const told = new Set<string>();
  const scripts: string[] = [];
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params: { url } }) => {
    if (url.startsWith("file:///")) scripts.push(fileURLToPath(url));
    else if (isAbsolute(url)) scripts.push(url);
  });
  session.post("Debugger.enable");
  session.post("Debugger.setSkipAllPauses", { skip: true });
  return () => {
    const fresh = [...scripts.splice(0), ...Object.keys(cache)].filter((path) => !told.has(path));
    for (const path of fresh) told.add(path);
    return fresh;
  };
}
