import { spawn } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { stringify } from "yaml";
import { callCommandLine } from "./command-line.js";

export const repository = resolve(import.meta.dirname, "../..");
export const program = join(repository, "dist/src/cli/main.js");
export const sharedData = resolve(repository, "../shared/data");
/** Use with `describe.skipIf`: the public corpora are not part of the repository. */
export const noSharedData = !fs.existsSync(sharedData);

const folders = [];

export function removeFolders() {
  for (const path of folders.splice(0)) fs.rmSync(path, { recursive: true, force: true });
}

/** A temporary folder with these files. A plain object is written as YAML. */
export function folder(files = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "spike-test-")));
  folders.push(root);
  write(root, files);
  return root;
}

export function write(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(
      path,
      typeof content === "string" || content instanceof Uint8Array ? content : stringify(content),
    );
  }
}

/** The files under a folder, for `folder`, each name with `prefix` before it. */
export function filesOf(source, prefix = "") {
  const names = fs
    .readdirSync(source, { recursive: true })
    .filter((name) => !name.includes("gatespike-out"));
  const files = names.filter((name) => fs.statSync(join(source, name)).isFile());
  return Object.fromEntries(
    files.map((name) => [join(prefix, name), fs.readFileSync(join(source, name))]),
  );
}

/** Starts the built command. `done` gives its exit code and output. */
export function start(cwd, args, env = {}) {
  // Extra certificates can double the time that Node takes to start, and no test goes on the network.
  const { NODE_EXTRA_CA_CERTS: _, ...inherited } = process.env;
  const child = spawn(process.execPath, [program, ...args], { cwd, env: { ...inherited, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  const done = new Promise((finish) =>
    child.on("close", (code, signal) => finish({ code, signal, ...output })),
  );
  return { child, output, done };
}

/** The built command in a process of its own, for what only a process shows. */
export const gatespikeProcess = (cwd, args, env) => start(cwd, args, env).done;

/** A command's exit code and output. Unit tests run it in process, unless TEST_OWN_PROCESS is set. */
export const gatespike = process.env.TEST_OWN_PROCESS ? gatespikeProcess : callCommandLine;

export const read = (...path) => fs.readFileSync(join(...path), "utf8");

export const readLines = (...path) =>
  read(...path)
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** `gatespike run`, with the report and the replays if it wrote them. */
export async function run(cwd, args = [], env = {}, command = gatespike) {
  const result = await command(cwd, ["run", ...args], env);
  const out = resolve(
    cwd,
    args.includes("--out") ? args[args.indexOf("--out") + 1] : "gatespike-out",
  );
  const wrote = fs.existsSync(join(out, "report.json"));
  const report = wrote ? JSON.parse(read(out, "report.json")) : undefined;
  const replays = wrote ? readLines(out, "replays.jsonl") : undefined;
  return {
    ...result,
    out,
    report,
    replays,
    gate: (id) => report?.gates.find((gate) => gate.id === id),
  };
}

/** As `run`, in a process of its own. */
export const runProcess = (cwd, args, env) => run(cwd, args, env, gatespikeProcess);
