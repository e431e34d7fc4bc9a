// A preset as a user would write it, for a small tool whose definitions list the columns that must be filled.
export const ownPreset = {
  "tool/filled.ts": `
import { definePreset, SettingError } from "gatespike";

export default definePreset<{ columns?: string }>({
  name: "filled",
  summary: "Checks that the listed columns have no empty cell.",
  install: "npm install filled",
  runtime: "node",
  prepare({ columns }, context) {
    if (!columns) throw new SettingError(["columns"], "name the file that lists the columns.");
    return { module: new URL("./check.mjs", import.meta.url), options: { columns: context.file("columns", columns) } };
  },
  claims: {
    extensions: [".filled"],
    suspects: () => true,
    async read(definition, { folder, tables }) {
      const fields = folder.text(definition).trim().split("\\n");
      const { file } = await tables.fitting({ names: [definition], required: fields });
      const claims = fields.map((field) => ({
        kind: "required" as const,
        field,
        file,
        written: field + " is filled",
        expect: { code: "EMPTY", field },
      }));
      return [{ name: definition, options: { columns: definition }, corpus: file, claims }];
    },
  },
});`,
  // It stops after two records, so the figure is neither 0 nor 1.
  "tool/check.mjs": `
import { readFileSync } from "node:fs";
const linesOf = (path) => readFileSync(path, "utf8").trim().split("\\n");
export default (corpus, { columns }) => {
  const [header, ...rows] = linesOf(corpus).map((line) => line.split(","));
  const isEmpty = (field) => rows.slice(0, 2).some((row) => row[header.indexOf(field)] === "");
  return linesOf(columns).filter(isEmpty).map((field) => ({ code: "EMPTY", field }));
};`,
  "boats.csv": "id,name\n1,Tern\n2,Skua\n3,Gull\n4,Auk\n",
  "boats.filled": "name\n",
};
