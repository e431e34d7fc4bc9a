// Writes the JavaScript of dist/, which has a file for each source file.
//
// Node takes about a millisecond to find and load a module, and a run needs some 450. So the code that
// is always loaded together moves into a few chunks, and its own files only export it again. However
// a module is reached, there is one copy of it.
import * as fs from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { rolldown } from "rolldown";

const sourceFolders = ["src", "corruptors", "gates"];

/** As deep as src/base/package.ts, which finds the package's root from its own place. */
const chunkFolder = "src/chunks";

/** Each chunk holds these modules and all that they import, but for what an earlier chunk has. */
const chunks = {
  // What the host of a module validator shares with the command.
  base: ["src/base/import.ts", "src/base/mapping.ts", "src/validators/output/parts.ts"],
  // Enough for `--help`.
  program: ["src/cli/command-line.ts", "src/cli/guards.ts"],
  run: [
    "src/cli/commands/run.ts",
    "src/data/formats/csv/reader.ts",
    "src/plugin.ts",
    "corruptors/value/missing-value.ts",
  ],
};

/** The packages that every run loads. The others stay in node_modules. */
const bundledPackages = [
  "commander",
  "crc-32",
  "p-limit",
  "picomatch",
  "seedrandom",
  "xxhash-wasm",
  "yaml",
  "yocto-queue",
  "zod",
];

/** Lighter builds of two of those, which give the same results. */
const lighterBuilds = {
  // Without the six generators that gatespike does not use.
  seedrandom: "seedrandom/seedrandom.js",
  // The build for Node also prints all that it parses when LOG_STREAM or LOG_TOKENS is set.
  yaml: resolve("node_modules/yaml/browser/index.js"),
};

/** Of yaml's build for Node, this one file stays: the other build refuses a `!!binary` that is not strict base64. */
const lenientBinary = {
  name: "lenient-binary",
  resolveId: {
    filter: { id: /^\.\/(yaml-1\.1\/)?binary\.js$/ },
    handler: (_id, importer) =>
      importer.includes(join("node_modules", "yaml"))
        ? resolve("node_modules/yaml/dist/schema/yaml-1.1/binary.js")
        : null,
  },
};

const filesUnder = (folder) =>
  fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name));

/** The name of the chunk of each module that moves. */
function chunksByModule(graph) {
  const names = new Map();
  const add = (id, name) => {
    if (names.has(id)) return;
    // V8 searches all of a module's exports as it compiles each function, and `run` has hundreds.
    names.set(id, name === "run" && id.includes(`${sep}node_modules${sep}`) ? "packages" : name);
    for (const imported of graph.getModuleInfo(id)?.importedIds ?? []) add(imported, name);
  };
  for (const [name, roots] of Object.entries(chunks))
    for (const root of roots) add(resolve(root), name);
  return names;
}

/** An `import()` of a template is left to Node, so its path must start from the chunk that holds it. */
const computedImports = {
  name: "computed-imports",
  transform: {
    filter: { id: /\.ts$/, code: /import\([^`"()]*`\.\// },
    handler(code, id) {
      const folder = relative(chunkFolder, dirname(id)).replaceAll(sep, "/");
      return code.replaceAll(/import\([^`"()]*`\.\//g, `import(\`${folder}/`);
    },
  },
};

function installedPackages() {
  const { dependencies, peerDependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  const names = Object.keys({ ...dependencies, ...peerDependencies });
  return names.filter((name) => !bundledPackages.includes(name));
}

function licenceOf(name) {
  const folder = join("node_modules", name);
  const read = (file) => fs.readFileSync(join(folder, file), "utf8");
  const file = fs.readdirSync(folder).find((one) => /^licen[cs]e/i.test(one));
  // seedrandom has no such file, and opens its source with the text.
  const text = file ? read(file) : /^\/\*(.*?)\*\//s.exec(read(`${name}.js`))[1];
  return `${name} ${JSON.parse(read("package.json")).version}\n\n${text.trim()}\n`;
}

/** A build may run while the program does, so a file that is the same is left alone. */
function writeIfChanged(path, text) {
  if (fs.existsSync(path) && fs.readFileSync(path, "utf8") === text) return;
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
}

export async function bundle() {
  const sources = sourceFolders.flatMap(filesUnder).filter((path) => path.endsWith(".ts"));
  const build = await rolldown({
    input: Object.fromEntries(
      sources.sort().map((path) => [path.slice(0, -3).replaceAll(sep, "/"), resolve(path)]),
    ),
    platform: "node",
    external: installedPackages().map((name) => new RegExp(`^${name}(/|$)`)),
    plugins: [computedImports, lenientBinary],
    preserveEntrySignatures: "allow-extension",
    resolve: { symlinks: false, alias: lighterBuilds },
  });
  let names;
  const chunkOf = (id, graph) => {
    names ??= chunksByModule(graph);
    return names.get(id);
  };
  const keepNames = { function: true, class: true };
  const { output } = await build.generate({
    chunkFileNames: `${chunkFolder}/[name].js`,
    minifyInternalExports: false,
    comments: false,
    // Node reads short ASCII text more quickly. A stack trace still names its functions.
    charset: "ascii",
    minify: { mangle: { keepNames }, compress: { keepNames } },
    codeSplitting: {
      includeDependenciesRecursively: false,
      groups: [{ name: chunkOf, debugName: "chunks" }],
    },
  });
  await build.close();

  const files = new Map(output.map(({ fileName, code }) => [join("dist", fileName), code]));
  const notices = [
    "This folder holds code of these packages.\n",
    ...bundledPackages.map(licenceOf),
  ];
  files.set(join("dist", "LICENSES.txt"), notices.join("\n\n"));
  for (const [path, text] of files) writeIfChanged(path, text);
  for (const path of filesUnder("dist"))
    if (path.endsWith(".js") && !files.has(path)) fs.rmSync(path);
}
