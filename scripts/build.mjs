// Installs the packages if they are absent, then compiles: a fresh clone needs only Node.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

function run(command) {
  // Standard output stays clean for `npm pack --json` and `npm start -- --json`.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const compiler = "node_modules/typescript/bin/tsc";
if (!existsSync(compiler))
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund --global=false --dry-run=false");
rmSync("dist", { recursive: true, force: true });
run(`node ${compiler}`);
chmodSync("dist/src/cli/main.js", 0o755);
