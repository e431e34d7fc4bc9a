// Lists the commands that a project's CI, task runners and hooks hold.
import { readdirSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { shellWord } from "../../base/text.js";
import { unwrapped, withoutComments } from "../../validators/command/follow.js";
import {
  hookLines,
  listOf,
  makefileIn,
  makeTargets,
  mappingAt,
  mappingOf,
  scriptsIn,
} from "../../validators/command/recipes.js";
import { commandsOf } from "../../validators/command/shell.js";
import type { Folder } from "../folder.js";

export interface Candidate {
  command: string;
  /** From the project's root. */
  cwd: string;
  env?: Record<string, string>;
  /** The file that holds it. */
  from: string;
  /** How sure it is that the team runs it on each change. */
  standing: number;
}

const standings = { onChange: 4, inCi: 1, hook: 2, task: 1, tests: 0 };
type Place = Omit<Candidate, "command">;

const opensBlock = /^(?:if|for|while|until|case)\b|[({]$/;
const closesBlock = /(?:^|;\s*)(?:fi|done|esac)\b|^[)}]/;

/** Each whole command of a script, in the folder that `cd` has led to. Those inside a block are left out. */
export function linesIn(script: string, place: Place): Candidate[] {
  const found: Candidate[] = [];
  const plain = withoutComments(script)
    .replace(/<<-?\s*["']?(\w+)[\s\S]*?^\s*\1\s*$/gm, () => "$HEREDOC")
    .replace(
      /\$\{\{\s*github\.workspace\s*\}\}|\$\{?(?:GITHUB_WORKSPACE|CI_PROJECT_DIR)\}?/g,
      () => posix.relative(place.cwd, ".") || ".",
    );
  let { cwd } = place;
  let depth = 0;
  for (const line of plain.split("\n").map((one) => one.trim())) {
    if (opensBlock.test(line)) depth++;
    const parts = depth > 0 ? [] : (line.match(/(?:"[^"]*"|'[^']*'|&(?!&)|[^&;])+/g) ?? []);
    for (const part of parts.map((one) => one.replace(/^&/, "").trim())) {
      const [program, folder = "."] = commandsOf(part)[0] ?? [];
      // A pipe to tee would hide the exit code.
      const command = part.replace(/\s*(?:2>&1\s*)?\|\s*tee\b.*$/, "");
      if (program === "cd" || program === "pushd") cwd = posix.join(cwd, folder);
      else if (program) found.push({ ...place, command, cwd });
    }
    if (closesBlock.test(line)) depth = Math.max(0, depth - 1);
  }
  return found;
}

/** `dbt test` sees the data only after the `dbt seed` and `dbt run` before it. */
function withDbtSteps(candidates: Candidate[]): Candidate[] {
  const verbOf = ({ command }: Candidate): string | undefined => {
    const [program, verb] = unwrapped(commandsOf(command)[0] ?? []);
    return program === "dbt" ? verb : undefined;
  };
  return candidates.map((one, at) => {
    if (!["test", "build"].includes(verbOf(one) ?? "")) return one;
    const before = candidates
      .slice(0, at)
      .filter(
        (other) => other.cwd === one.cwd && /^(seed|run|snapshot)$/.test(verbOf(other) ?? ""),
      );
    const commands = new Set([...before, one].map(({ command }) => command));
    return { ...one, command: [...commands].join(" && ") };
  });
}

/** Values that only CI knows are left out. */
function literalEnv(...levels: unknown[]): Candidate["env"] {
  const entries = levels
    .flatMap((level) => Object.entries(mappingOf(mappingOf(level).env)))
    .map(([name, value]) => [name, String(value)] as const)
    .filter(([name, value]) => !value.includes("$") && !/token|secret|passw|key/i.test(name));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function githubWorkflow(root: string, from: string): Candidate[] {
  const workflow = mappingAt(join(root, from));
  const isOnChange = /"(?:push|pull_request\w*|merge_group|workflow_call)"/.test(
    JSON.stringify(workflow.on ?? ""),
  );
  const standing = isOnChange ? standings.onChange : standings.inCi;
  const folderIn = (level: Record<string, unknown>): unknown =>
    mappingOf(mappingOf(level.defaults).run)["working-directory"];
  return Object.values(mappingOf(workflow.jobs))
    .map(mappingOf)
    .flatMap((job) => {
      const steps = listOf(job.steps)
        .map(mappingOf)
        .flatMap((step) => {
          const isShell = /^(?:bash|sh)\b/.test(String(step.shell ?? "sh"));
          if (typeof step.run !== "string" || !isShell || step["continue-on-error"] === true)
            return [];
          const cwd = posix.join(
            String(step["working-directory"] ?? folderIn(job) ?? folderIn(workflow) ?? "."),
            ".",
          );
          // A job with services tests what is not here.
          const place = {
            cwd,
            from,
            env: literalEnv(workflow, job, step),
            standing: job.services ? -2 : standing,
          };
          return linesIn(step.run, place);
        });
      return withDbtSteps(steps);
    });
}

const scriptKeys = new Set(["script", "run", "command", "commands", "bash"]);

/** GitLab, CircleCI, Travis, Azure and Bitbucket keep their lines under a few keys, at any depth. */
function otherCi(value: unknown, place: Place, isScript = false): Candidate[] {
  if (typeof value === "string") return isScript ? linesIn(value, place) : [];
  if (Array.isArray(value)) {
    const isLines = isScript && listOf(value).every((one) => typeof one === "string");
    if (isLines) return withDbtSteps(linesIn(listOf(value).join("\n"), place));
    return withDbtSteps(value.flatMap((one) => otherCi(one, place)));
  }
  const mapping = mappingOf(value);
  if (mapping.allow_failure === true) return [];
  const folder = mapping.working_directory ?? mapping.workingDirectory;
  const cwd =
    typeof folder === "string" && /^[\w.]/.test(folder) ? posix.join(folder, ".") : place.cwd;
  return Object.entries(mapping).flatMap(([key, inner]) =>
    otherCi(inner, { ...place, cwd }, scriptKeys.has(key)),
  );
}

const otherCiFiles = [
  ".gitlab-ci.yml",
  ".circleci/config.yml",
  ".travis.yml",
  "azure-pipelines.yml",
  "bitbucket-pipelines.yml",
];

function fromCi({ root }: Folder): Candidate[] {
  let names: string[] = [];
  try {
    names = readdirSync(join(root, ".github/workflows")).filter((name) => /\.ya?ml$/.test(name));
  } catch {
    // The project has no workflows.
  }
  return [
    ...names.sort().flatMap((name) => githubWorkflow(root, `.github/workflows/${name}`)),
    ...otherCiFiles.flatMap((from) =>
      otherCi(mappingAt(join(root, from)), { cwd: ".", from, standing: standings.onChange - 1 }),
    ),
  ];
}

const taskName = /test|check|valid|verif|lint|^ci$|^qa$/i;
const managers = {
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
};

function fromTasks(folder: Folder, cwd: string): Candidate[] {
  const path = join(folder.root, cwd);
  const manager =
    Object.entries(managers).find(([lock]) => folder.has(posix.join(cwd, lock)))?.[1] ?? "npm";
  const place = (file: string): Place => ({
    cwd,
    from: posix.join(cwd, file),
    standing: standings.task,
  });
  const makefile = makefileIn(path);
  const scripts = [...scriptsIn(path).keys()].filter(
    (name) => taskName.test(name) && !/^(pre|post)/.test(name),
  );
  const targets = makefile
    ? [...makeTargets(makefile).keys()].filter((name) => taskName.test(name) && !/[%./]/.test(name))
    : [];
  return [
    ...scripts.map((name) => ({
      ...place("package.json"),
      command:
        manager === "npm" && name === "test" ? "npm test" : `${manager} run ${shellWord(name)}`,
    })),
    ...targets.map((name) => ({
      ...place(basename(makefile ?? "")),
      command: `make ${shellWord(name)}`,
    })),
  ];
}

function fromPytestFiles(folder: Folder): Candidate[] {
  const from = folder.files.find((file) => /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(file));
  return from ? [{ command: "pytest", cwd: ".", from, standing: standings.tests }] : [];
}

/** `data` has the files that a hook may be given. */
export function candidatesIn(folder: Folder, data: readonly string[]): Candidate[] {
  const withTasks = folder.files.filter((file) =>
    /^([^/]+\/){0,2}(package\.json|(GNUm|[Mm])akefile)$/.test(file),
  );
  const hook = { cwd: ".", from: ".pre-commit-config.yaml", standing: standings.hook };
  return [
    ...fromCi(folder),
    ...hookLines(folder.root, data).map((command) => ({ ...hook, command })),
    ...[...new Set(withTasks.map((file) => posix.dirname(file)))].flatMap((cwd) =>
      fromTasks(folder, cwd),
    ),
    ...fromPytestFiles(folder),
  ];
}
