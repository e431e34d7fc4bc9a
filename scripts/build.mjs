// Installs the packages if they are absent, checks the types and builds dist/: a fresh clone needs only Node.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function run(command) {
  // Standard output stays clean for `npm pack --json` and `npm start -- --json`.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const compiler = "node_modules/typescript/lib/tsc.js";
if (!existsSync(compiler) || !existsSync("node_modules/rolldown"))
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund --global=false --dry-run=false");

// The compiler writes only what changed, and never removes the output of a source that is gone.
const built = existsSync("dist") ? readdirSync("dist", { recursive: true }) : [];
const isOrphan = (file) => file.endsWith(".d.ts") && !existsSync(file.replace(/\.d\.ts$/, ".ts"));
if (built.some(isOrphan)) rmSync("dist", { recursive: true, force: true });

// The bundler needs Node 20.19 or 22.12. Without it, the same program takes longer to start.
const [major, minor] = process.versions.node.split(".").map(Number);
if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) {
  run(`node ${compiler} --emitDeclarationOnly --incremental --tsBuildInfoFile dist/.tsbuildinfo`);
  await (await import("./bundle.mjs")).bundle();
} else {
  run(`node ${compiler}`);
}
chmodSync("dist/src/cli/main.js", 0o755);
// The unit tests compare the sources with its date.
writeFileSync("dist/.built", "");
