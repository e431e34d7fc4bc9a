import { expect, it } from "vitest";
import { Folder } from "../../src/init/folder.js";
import { localImports } from "../../src/init/readers/pandera/imports.js";
import { folder } from "../support/project.js";

it("finds the project's own modules that a schema imports, however deep", () => {
  const root = folder({
    "checks/schema.py": "import os, rules as r\nimport pandera.pandas as pa\nfrom lib import (\n  limits,\n)\n",
    "checks/rules.py": "def f():\n    from .units import mm\nimport schema",
    ...{ "checks/units.py": "", "checks/unused.py": "", "lib/__init__.py": "", "lib/limits.py": "" },
  });
  const expected = ["checks/rules.py", "checks/units.py", "lib/__init__.py", "lib/limits.py"];
  expect(localImports(new Folder(root), "checks/schema.py")).toEqual(expected);
});
