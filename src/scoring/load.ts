// Reads a fixture, and checks that it is as it was pinned.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { digestOfValue } from "../base/digest.js";
import { CustodyError, SettingError } from "../base/errors.js";
import { compareText, shellWord } from "../base/text.js";
import { located, readDocument, shown } from "../config/document.js";
import { parseSettings } from "../config/parse.js";
import { Corpus } from "../data/backends/files/corpus.js";
import { readLabelLines } from "./label-lines.js";
import { placeKey, placesOf } from "./place.js";
import { type Fixture, fixtureSchema, type Label } from "./schema.js";

/** A fixture that is as it was pinned, with its corpus. */
export interface Pinned {
  fixture: Fixture;
  hash: string;
  corpus: Corpus;
}

export function readFixture(file: string): Fixture {
  try {
    const fixture = parseSettings(
      fixtureSchema,
      readLabelLines(file) ?? readDocument(resolve(file), ["id"]),
    );
    checkLabels(fixture.labels);
    return fixture;
  } catch (error) {
    throw located(error, resolve(file));
  }
}

function checkLabels(labels: readonly Label[]): void {
  const decoys = new Map<string, string>();
  for (const label of labels) {
    if (label.kind === "decoy")
      for (const place of placesOf(label)) decoys.set(placeKey(place), label.id);
  }
  const ids = new Set<string>();
  const faults = new Map<string, string>();
  labels.forEach((label, index) => {
    const fault = (message: string): SettingError => new SettingError(["labels", index], message);
    if (ids.has(label.id))
      throw fault(`another label is called "${label.id}" too. Give each its own id.`);
    ids.add(label.id);
    if (label.kind === "decoy") return;
    const place = placeKey(label);
    const decoy = decoys.get(place);
    const twin = faults.get(place + label.class);
    if (decoy)
      throw fault(
        `is at the place of the decoy "${decoy}", where every finding is false. Move one of them.`,
      );
    if (twin && label.location !== undefined) {
      throw fault(
        `has the class, target and location of "${twin}". Remove one, or tell their locations apart.`,
      );
    }
    faults.set(place + label.class, label.id);
  });
}

/** Over all that a score depends on. Names, paths, comments and the order of the lists are free to change. */
export function hashOf(fixture: Fixture, digest: string): string {
  const { corpus, match, threshold, scope, labels } = fixture;
  return digestOfValue({
    corpus: { ...corpus, path: undefined, digest },
    match,
    threshold,
    scope: { ...scope, exclude: scope.exclude.toSorted(compareText) },
    labels: labels.toSorted((a, b) => compareText(a.id, b.id)),
  });
}

export function openCorpus(fixture: Fixture, file: string): Corpus {
  try {
    const { digest: _digest, ...settings } = fixture.corpus;
    const corpus = new Corpus(settings, dirname(resolve(file)));
    const real = realpathSync(file);
    if (corpus.files.some((name) => realpathSync(join(corpus.root, name)) === real)) {
      const remedy = "Move the data to a folder of its own.";
      throw new SettingError(
        ["path"],
        `holds this fixture, so a detector could read the labels. ${remedy}`,
      );
    }
    return corpus;
  } catch (error) {
    throw located(error, resolve(file), ["corpus"]);
  }
}

export function openPinned(file: string): Pinned {
  const fixture = readFixture(file);
  const { hash, corpus: settings } = fixture;
  const name = shown(resolve(file));
  const pin = `\`gatespike pin ${shellWord(file)}\``;
  if (!hash || !settings.digest)
    throw new CustodyError(`${name} is not pinned. Run ${pin}, then record the runs.`);
  const remedy = `Undo the change, or run ${pin} and record the runs again.`;
  if (hash !== hashOf(fixture, settings.digest)) {
    const parts = "its labels, match rule, threshold, scope or corpus settings";
    throw new CustodyError(
      `${name} changed after it was pinned: ${parts} no longer give its hash. ${remedy}`,
    );
  }
  const path = resolve(dirname(file), settings.path);
  const corpus = existsSync(path) ? openCorpus(fixture, file) : undefined;
  if (corpus?.digest !== settings.digest) {
    const what = corpus ? "changed" : "was removed";
    throw new CustodyError(`the corpus ${shown(path)} ${what} after ${name} was pinned. ${remedy}`);
  }
  return { fixture, hash, corpus };
}
