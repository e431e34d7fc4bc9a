import { expect, it } from "vitest";
import { localImports } from "../../gates/preset_kit/python-source.js";
import { Folder } from "../../src/init/folder.js";
import { findInterpreter } from "../../src/validators/python/interpreter.js";
import { folder } from "../support/project.js";

function importsOf(file, files) {
  const root = folder(files);
  return localImports(file, {
    folder: new Folder(root),
    signal: new AbortController().signal,
    findPython: () => findInterpreter(undefined, root),
  });
}

it("finds the project's own modules that a schema imports, however deep", async () => {
  const found = await importsOf("checks/schema.py", {
    "checks/schema.py":
      "import os, rules as r\nimport pandera.pandas as pa\nfrom lib import (\n  limits,\n)\n",
    "checks/rules.py": "def f():\n    from .units import mm\nimport schema",
    "checks/units.py": "",
    "checks/unused.py": "",
    "lib/__init__.py": "",
    "lib/limits.py": "",
  });
  expect(found).toEqual(["checks/rules.py", "checks/units.py", "lib/__init__.py", "lib/limits.py"]);
});

it("goes by Python's syntax, and runs nothing", async () => {
  const found = await importsOf("app/checks/schema.py", {
    "app/checks/schema.py":
      '"""\nimport quoted\n"""\nx = 1; import broken\nfrom .. import \\\n  above\nfrom .... import outside\n',
    "app/above.py": "raise SystemExit(3)",
    "broken.py": "def (",
    "quoted.py": "",
    "outside.py": "",
  });
  expect(found).toEqual(["app/above.py", "broken.py"]);
});
