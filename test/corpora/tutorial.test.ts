// Follows docs/tutorial.md: runs its commands, makes its edits, and looks for the output that it quotes.
import { expect, it } from "vitest";
import { example } from "../support/examples.js";
import { gatespike, read, repository, write } from "../support/project.js";

const page = read(repository, "docs/tutorial.md");
const blocks = [...page.matchAll(/^```(\w+)\n(.*?)\n```$/gms)];
const unwrapped = (text: string) => text.replace(/\s+/g, " ").trim();

it("does and prints what the tutorial says", async () => {
  const root = example("tutorial");
  const exits = [];
  let printed = "";
  for (const [, language, text] of blocks) {
    if (language === "sh" && text.startsWith("npx gatespike")) {
      const [command, exit = "0"] = text.split(" # exits with ");
      // Extra certificates can double the time that each call of the check takes to start.
      const env = { NODE_EXTRA_CA_CERTS: undefined };
      const { code, stdout, stderr } = await gatespike(root, command.split(" ").slice(2), env);
      expect(code, `${command}\n${stdout}${stderr}`).toBe(Number(exit));
      exits.push(code);
      printed = unwrapped(stdout);
    } else if (language === "text") {
      for (const line of text.split("\n")) expect(printed).toContain(unwrapped(line));
    } else if (language === "diff") {
      const [before, after] = text.split("\n").map((line) => line.slice(1));
      const check = read(root, "check.mjs");
      expect(check).toContain(before);
      write(root, { "check.mjs": check.replace(before, after) });
    } else if (text.startsWith("gates:")) {
      expect(read(root, "gatespike.yaml")).toContain(text.replace("gates:\n", ""));
    }
  }
  expect(exits).toEqual([0, 1, 0, 0, 1]);
});

it("has every line that the README quotes", () => {
  const quoted = [...read(repository, "README.md").matchAll(/^```console\n(.*?)\n```$/gms)];
  const lines = quoted.flatMap(([, text]) => text.replace(/^\$ /, "").split("\n"));
  expect(lines.length).toBeGreaterThan(5);
  expect(lines.filter((line) => !page.includes(line))).toEqual([]);
});
