// Declares every command with its flags and help. What a command does is in commands/.

import { Command, Option } from "commander";
import { defaultOutputFolder } from "../base/output-names.js";
import { version } from "../base/package.js";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const config = new Option("-c, --config <file>", "the configuration (default: gatespike.yaml)");
const out = new Option("--out <dir>", "the output folder").default(defaultOutputFolder);
const seed = new Option("--seed <text>", "draw with this seed, not the configured one");
const jobs = new Option("--jobs <n>", "validator calls at once (default: the cores)");
const gate = new Option("--gate <id>", "only this gate; may be repeated").argParser(collect);
const json = new Option("--json", "print JSON alone");
const verbose = new Option("--verbose", "print every figure and note of every gate");
const baseline = new Option(
  "--baseline <dir>",
  "block a gate that got worse than in this stored run",
);
const sign = new Option("--sign <key>", "sign the manifest with this Ed25519 private key (PEM)");
const key = new Option("--key <public>", "require a signature by this Ed25519 public key (PEM)");

const closingHelp = `
Start with: gatespike survey -- YOUR CHECK. To measure: gatespike init, then gatespike run.
Exit codes: 0 pass, 1 blocked, 2 wrong call or setup, 3 withheld (the untouched
            data did not pass), 4 a stored run does not verify, 130 interrupted.`;

function addCommand(
  program: Command,
  usage: string,
  description: string,
  ...options: Option[]
): Command {
  const command = program.command(usage).description(description);
  for (const option of options) command.addOption(option);
  return command;
}

function addMeasureCommands(program: Command): void {
  program.commandsGroup("Measure:");
  addCommand(
    program,
    "survey [paths...]",
    "find what your checks let through, with no configuration",
    config,
    out,
    seed,
    jobs,
    json,
  )
    .usage("[options] [paths...] [-- command...]")
    .option("--budget <limit>", "so many calls, such as 300, or a time", "5m")
    .option("--write", "write a gate for each rule that a check answered to gatespike.yaml")
    .option("--corruptor <file>", "also try your own corruptor; may be repeated", collect);
  addCommand(program, "init [path]", "write gatespike.yaml from the data and checks in a folder")
    .option("--expand", "write each gate out, where by default they are derived at each run")
    .option("--near-misses", "add a gate for each near miss of a claim")
    .option("--preset <file>", "also read claims with your own preset; may be repeated", collect)
    .option("--force", "overwrite gatespike.yaml");
  addCommand(
    program,
    "run",
    "measure the gates",
    config,
    out,
    seed,
    jobs,
    gate,
    json,
    verbose,
    baseline,
    sign,
  )
    .option("--changed <dir>", "only the gates whose check or data differs from this stored run")
    .option("--resume", "go on from where a killed run stopped")
    .option("--shard <k/n>", "do part k of n, for `merge`")
    .option("--cache <dir>", "reuse answers for an unchanged corpus and validator")
    .option("--queue <url>", "give the replays to workers on this Redis")
    .option("--queue-wait <seconds>", "give up after so long without a worker (default: 600)");
  addCommand(
    program,
    "plan",
    "count the defects and validator calls, calling nothing",
    config,
    seed,
    gate,
    json,
  );
  addCommand(program, "corruptors [name]", "list the defects that can be injected", json);
}

function addFixCommands(program: Command): void {
  program.commandsGroup("Find the fix:");
  addCommand(
    program,
    "probe <gate>",
    "show the control and one defect, with the raw output",
    config,
    seed,
  );
  addCommand(
    program,
    "show <defect>",
    "show a stored defect and what the validator said",
    config,
    out,
  );
  addCommand(
    program,
    "replay <defect>",
    "run today's validator on a stored defect",
    config,
    out,
  ).option("--keep <dir>", "leave the spiked copy in this folder");
  addCommand(
    program,
    "report [dir]",
    "print a stored run, and write its reports again",
    json,
    verbose,
  ).option("--out <dir>", "the stored run (default: gatespike-out); beside [dir], where to write");
}

function addSweepCommands(program: Command): void {
  program.commandsGroup("Sweep and promote:");
  addCommand(
    program,
    "merge <dirs...>",
    "join the shards of a run",
    out,
    json,
    verbose,
    baseline,
    sign,
  );
  addCommand(program, "worker", "answer a queued run's replays", config, jobs).requiredOption(
    "--queue <url>",
    "the run's Redis",
  );
  addCommand(program, "diff <old> <new>", "compare two stored runs", json);
  addCommand(program, "verify [dir]", "check a stored run's digests, signature and figures", key);
  addCommand(
    program,
    "check [dir]",
    "the promotion step: is this run a pass for today's files?",
    config,
    key,
  ).option("--max-age <age>", "refuse a run older than this, such as 90m, 24h or 7d");
}

function addFixtureCommands(program: Command): void {
  program.commandsGroup("Labelled fixtures:");
  addCommand(
    program,
    "export",
    "write a copy with many defects, and its pinned fixture",
    config,
    seed,
  )
    .requiredOption("--gate <id>", "the gate whose corruptor makes the defects")
    .requiredOption("--density <d>", "the share of sites to corrupt")
    .requiredOption("--out <dir>", "a new folder");
  addCommand(program, "pin <fixture>", "write the digests into a fixture");
  addCommand(
    program,
    "score <fixture>",
    "score recorded runs, or a validator, on a fixture",
    config,
    json,
  )
    .option("--run <files...>", "recorded runs, as JSON Lines")
    .option("--validator <id>", "run this configured validator instead")
    .option(
      "--rail <module>",
      "put the recorded proposals through this rail, the code that allows or refuses them",
    )
    .option("--out <dir>", "the folder for score.html", defaultOutputFolder);
}

/** A parser for one command line. It calls `run` with the command that was named, or throws a CommanderError. */
export function createProgram(run: (command: Command) => Promise<void>): Command {
  const program = new Command("gatespike")
    .description("Spikes accepted data with known defects, and measures what your checks catch.")
    .version(version())
    .exitOverride()
    .addHelpText("after", closingHelp);
  addMeasureCommands(program);
  addFixCommands(program);
  addSweepCommands(program);
  addFixtureCommands(program);
  for (const command of program.commands) command.action(() => run(command));
  return program;
}
