// The list of built-in corruptors, each loaded when it is first used.
import type { Corruptor } from "../data/corruptor.js";

type Load = () => Promise<{ default: Corruptor }>;

/** The corruptors that ship, under the catalogue's headings. A run loads only those that it uses. */
const listed: Record<string, Record<string, Load>> = {
  "A value": {
    "missing-value": () => import("../../corruptors/value/missing-value.js"),
    "absent-key": () => import("../../corruptors/value/absent-key.js"),
    "whitespace-only": () => import("../../corruptors/value/whitespace-only.js"),
    "disguised-null": () => import("../../corruptors/value/disguised-null.js"),
    "padded-value": () => import("../../corruptors/value/padded-value.js"),
    "changed-case": () => import("../../corruptors/value/changed-case.js"),
    typo: () => import("../../corruptors/value/typo.js"),
    mojibake: () => import("../../corruptors/value/mojibake.js"),
    "truncated-value": () => import("../../corruptors/value/truncated-value.js"),
    "too-long": () => import("../../corruptors/value/too-long.js"),
    "too-short": () => import("../../corruptors/value/too-short.js"),
    "pattern-mismatch": () => import("../../corruptors/value/pattern-mismatch.js"),
    "trailing-junk": () => import("../../corruptors/value/trailing-junk.js"),
    "unknown-category": () => import("../../corruptors/value/unknown-category.js"),
    "dangling-reference": () => import("../../corruptors/value/dangling-reference.js"),
    "wrong-type": () => import("../../corruptors/value/wrong-type.js"),
    "out-of-range": () => import("../../corruptors/value/out-of-range.js"),
    "not-a-number": () => import("../../corruptors/value/not-a-number.js"),
    "fractional-integer": () => import("../../corruptors/value/fractional-integer.js"),
    "unit-shift": () => import("../../corruptors/value/unit-shift.js"),
    "invalid-date": () => import("../../corruptors/value/invalid-date.js"),
    "date-respelled": () => import("../../corruptors/value/date-respelled.js"),
    "set-value": () => import("../../corruptors/value/set-value.js"),
  },
  "A list": {
    "repeated-item": () => import("../../corruptors/list/repeated-item.js"),
    "too-few-items": () => import("../../corruptors/list/too-few-items.js"),
    "too-many-items": () => import("../../corruptors/list/too-many-items.js"),
  },
  "A record": {
    "duplicate-key": () => import("../../corruptors/record/duplicate-key.js"),
    "padded-duplicate-key": () => import("../../corruptors/record/padded-duplicate-key.js"),
    "duplicate-record": () => import("../../corruptors/record/duplicate-record.js"),
    "sparse-record": () => import("../../corruptors/record/sparse-record.js"),
    "dropped-record": () => import("../../corruptors/record/dropped-record.js"),
    "dropped-group": () => import("../../corruptors/record/dropped-group.js"),
    "swapped-fields": () => import("../../corruptors/record/swapped-fields.js"),
    "broken-order": () => import("../../corruptors/record/broken-order.js"),
    "broken-dependency": () => import("../../corruptors/record/broken-dependency.js"),
    "ragged-row": () => import("../../corruptors/record/ragged-row.js"),
    "malformed-line": () => import("../../corruptors/record/malformed-line.js"),
    "unclosed-quote": () => import("../../corruptors/record/unclosed-quote.js"),
  },
  "A file": {
    "dropped-column": () => import("../../corruptors/file/dropped-column.js"),
    "extra-column": () => import("../../corruptors/file/extra-column.js"),
    "renamed-column": () => import("../../corruptors/file/renamed-column.js"),
    "retyped-column": () => import("../../corruptors/file/retyped-column.js"),
    "header-only": () => import("../../corruptors/file/header-only.js"),
    "truncated-file": () => import("../../corruptors/file/truncated-file.js"),
    "missing-file": () => import("../../corruptors/file/missing-file.js"),
    "invalid-encoding": () => import("../../corruptors/file/invalid-encoding.js"),
  },
  "Training and evaluation sets": {
    "label-flip": () => import("../../corruptors/training/label-flip.js"),
    "split-leak": () => import("../../corruptors/training/split-leak.js"),
    "near-duplicate": () => import("../../corruptors/training/near-duplicate.js"),
    "planted-pii": () => import("../../corruptors/training/planted-pii.js"),
    "role-order": () => import("../../corruptors/training/role-order.js"),
    "answer-not-in-choices": () => import("../../corruptors/training/answer-not-in-choices.js"),
  },
  "A rule corpus": {
    "unreadable-citation": () => import("../../corruptors/rules/unreadable-citation.js"),
    "contradicting-rules": () => import("../../corruptors/rules/contradicting-rules.js"),
    "past-horizon": () => import("../../corruptors/rules/past-horizon.js"),
    "dangling-supersession": () => import("../../corruptors/rules/dangling-supersession.js"),
    "unattested-assertion": () => import("../../corruptors/rules/unattested-assertion.js"),
  },
  Decoys: {
    "quoted-value": () => import("../../corruptors/decoys/quoted-value.js"),
    "swapped-records": () => import("../../corruptors/decoys/swapped-records.js"),
    "boundary-value": () => import("../../corruptors/decoys/boundary-value.js"),
    "other-category": () => import("../../corruptors/decoys/other-category.js"),
    "line-ends": () => import("../../corruptors/decoys/line-ends.js"),
  },
};

const loaders = new Map(Object.values(listed).flatMap((group) => Object.entries(group)));

export const corruptorNames = [...loaders.keys()];

async function loaded(load: Load): Promise<Corruptor> {
  return (await load()).default;
}

export async function builtInCorruptor(name: string): Promise<Corruptor | undefined> {
  const load = loaders.get(name);
  return load && loaded(load);
}

/** Every built-in corruptor, by its heading. */
export async function loadCatalogue(): Promise<Record<string, Corruptor[]>> {
  const catalogue: Record<string, Corruptor[]> = {};
  for (const [heading, group] of Object.entries(listed)) {
    catalogue[heading] = await Promise.all(Object.values(group).map(loaded));
  }
  return catalogue;
}
