import { Command, Option } from "commander";
import { version } from "../base/package.js";
import { act } from "./action.js";
import { exitCodes } from "./exit-codes.js";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const config = new Option("-c, --config <file>", "the configuration (default: gatespike.yaml)");
const out = new Option("--out <dir>", "the output folder").default("gatespike-out");
const seed = new Option("--seed <text>", "draw with this seed, not the configured one");
const jobs = new Option("--jobs <n>", "validator calls at once (default: the cores)");
const gate = new Option("--gate <id>", "only this gate; may be repeated").argParser(collect);
const json = new Option("--json", "print JSON alone");
const baseline = new Option("--baseline <dir>", "block a gate that got worse than in this stored run");
const sign = new Option("--sign <key>", "sign the manifest with this Ed25519 private key (PEM)");
const key = new Option("--key <public>", "require a signature by this Ed25519 public key (PEM)");

export const program = new Command("gatespike")
  .description("Spikes accepted data with known defects, and measures what your checks catch.")
  .version(version())
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : exitCodes.failed))
  .addHelpText(
    "after",
    `
Start with: gatespike init, then gatespike run.
Exit codes: 0 pass, 1 blocked, 2 wrong call or setup, 3 withheld,
            4 a stored run does not verify, 130 interrupted.`,
  );

function command(usage: string, description: string, ...options: Option[]): Command {
  const added = program.command(usage).description(description);
  for (const option of options) added.addOption(option);
  return added.action(() => act(added));
}

program.commandsGroup("Measure:");
command("init [path]", "write gatespike.yaml from the data and checks in a folder")
  .option("--near-misses", "add a gate for each near miss of a claim")
  .option("--force", "overwrite gatespike.yaml");
command("run", "measure the gates", config, out, seed, jobs, gate, json, baseline, sign)
  .option("--resume", "go on from where a killed run stopped")
  .option("--shard <k/n>", "do part k of n, for `merge`")
  .option("--cache <dir>", "reuse answers for an unchanged corpus and validator")
  .option("--queue <url>", "give the replays to workers on this Redis")
  .option("--queue-wait <seconds>", "give up after so long without a worker (default: 600)");
command("plan", "list the arms and validator calls, calling nothing", config, seed, gate, json);
command("corruptors [name]", "list the defects that can be injected", json);

program.commandsGroup("Find the fix:");
command("probe <gate>", "show the control and one defect, with the raw output", config, seed);
command("show <defect>", "show a stored defect and what the validator said", config, out);
command("replay <defect>", "run today's validator on a stored defect", config, out).option(
  "--keep <dir>",
  "leave the spiked copy in this folder",
);
command("report [dir]", "print a stored run, and write its reports again", json).option(
  "--out <dir>",
  "the stored run (default: gatespike-out); beside [dir], where to write",
);

program.commandsGroup("Sweep and promote:");
command("merge <dirs...>", "join the shards of a run", out, json, baseline, sign);
command("worker", "answer a queued run's replays", config, jobs).requiredOption("--queue <url>", "the run's Redis");
command("diff <old> <new>", "compare two stored runs", json);
command("verify [dir]", "check a stored run's digests, signature and figures", key);
command("check [dir]", "the promotion step: is this run a pass for today's files?", config, key).option(
  "--max-age <age>",
  "refuse a run older than this, such as 90m, 24h or 7d",
);

program.commandsGroup("Labelled fixtures:");
command("export", "write a dosed corpus with its pinned fixture", config, seed)
  .requiredOption("--gate <id>", "the gate whose corruptor makes the defects")
  .requiredOption("--density <d>", "the share of sites to corrupt")
  .requiredOption("--out <dir>", "a new folder");
command("pin <fixture>", "write the digests into a fixture");
command("score <fixture>", "score recorded runs, or a validator, on a fixture", config, json)
  .option("--run <files...>", "recorded runs, as JSON Lines")
  .option("--validator <id>", "run this configured validator instead")
  .option("--rail <module>", "put the recorded proposals through today's rail")
  .option("--out <dir>", "the folder for score.html", "gatespike-out");
