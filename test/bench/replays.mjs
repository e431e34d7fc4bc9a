// What gatespike adds to the cost of a validator's calls, and to Node's start.
import {
  atMost,
  everyRow,
  folder,
  gatespike,
  inTurns,
  moduleDoing,
  program,
  timed,
  under,
} from "./harness.mjs";

const run = (root) => () => gatespike(root, ["run", "--jobs", "2"]);

/** Source that keeps a core busy for about this long on this machine. It is work, so a busy core does not shorten it. */
function busyFor(ms) {
  const source = (rounds) =>
    `let x = 1; for (let i = 0; i < ${rounds}; i++) x = Math.imul(x ^ i, 1664525) >>> 1; globalThis.sink = x;`;
  const trial = new Function(source(2e6));
  const times = Array.from({ length: 30 }, () => {
    const started = performance.now();
    trial();
    return performance.now() - started;
  });
  return source(Math.round((2e6 * ms) / Math.min(...times)));
}

export async function command() {
  const files = {
    "check.awk": `BEGIN { for (i = 0; i < rounds; i++) x += i } /,$/ { print "{\\"code\\":\\"EMPTY\\"}"; exit 1 }`,
    "spiked.csv": "id,status\n1,\n",
  };
  const awk = (rounds) => ["awk", "-v", `rounds=${rounds}`, "-f", "check.awk"];
  const [trial] = await inTurns(7, () =>
    timed(folder(files), [...awk(2e6), "spiked.csv"], { exits: [1] }),
  );
  const words = awk(Math.round((2e6 * 0.05) / trial.seconds));
  const root = everyRow(500, { command: [...words, "{corpus}"] }, files);
  // 123 is what xargs gives when its calls exit 1, as the replays do.
  const xargs = () =>
    timed(root, ["sh", "-c", `yes spiked.csv | head -500 | xargs -P2 -n1 ${words.join(" ")}`], {
      exits: [123],
    });
  const [ours, baseline] = await inTurns(3, run(root), xargs);
  const work = `500 replays of a ${Math.round(baseline.seconds * 4)} ms command, against xargs -P2`;
  return [atMost(work, ours.seconds, baseline.seconds, 1.15)];
}

export async function module() {
  const loop =
    'import check from "./check.mjs"; for (let call = 0; call < 2000; call++) await check("data.csv");';
  const root = everyRow(
    2000,
    { module: "./check.mjs" },
    { "check.mjs": moduleDoing(busyFor(2)), "loop.mjs": loop },
  );
  const [ours, baseline] = await inTurns(3, run(root), () =>
    timed(root, [process.execPath, "loop.mjs"]),
  );
  return [
    atMost(
      "2,000 replays of a 2 ms module, against a bare loop",
      ours.seconds,
      baseline.seconds,
      1,
    ),
  ];
}

export async function replays() {
  const project = (rows) =>
    everyRow(rows, { module: "./check.mjs" }, { "check.mjs": moduleDoing() });
  const [few, many] = await inTurns(3, run(project(1000)), run(project(10_000)));
  return [
    under("1,000 replays of a small module", few.seconds, 3),
    atMost("10,000 replays, against 1,000", many.seconds, few.seconds, 12),
  ];
}

export async function help() {
  const node =
    (...args) =>
    () =>
      timed(".", [process.execPath, ...args]);
  const [ours, baseline] = await inTurns(31, node(program, "--help"), node("-e", "0"));
  return [atMost("gatespike --help, against node -e 0", ours.seconds, baseline.seconds, 2)];
}

/** Two controls, a replay and its repeat. The check is awk, so that Node starts only once. */
export async function start() {
  const root = everyRow(
    1,
    { command: ["awk", "-f", "check.awk", "{corpus}"] },
    { "check.awk": `/,$/ { print "{\\"code\\":\\"EMPTY\\"}"; exit 1 }` },
  );
  // Node reads extra certificates whenever it starts, which adds as much to both sides.
  const settings = { without: "", with: process.env.NODE_EXTRA_CA_CERTS || undefined };
  const lines = [];
  for (const [word, NODE_EXTRA_CA_CERTS] of Object.entries(settings)) {
    if (NODE_EXTRA_CA_CERTS === undefined) continue;
    const node =
      (...args) =>
      () =>
        timed(root, [process.execPath, ...args], { env: { NODE_EXTRA_CA_CERTS } });
    const [ours, baseline] = await inTurns(
      21,
      node(program, "run", "--jobs", "1"),
      node("-e", "0"),
    );
    const work = `a run of four calls, against node -e 0, ${word} extra certificates`;
    lines.push(atMost(work, ours.seconds, baseline.seconds, 3.5));
  }
  return lines;
}
