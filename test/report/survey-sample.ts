// Surveys made up for the tests of their views, and of --write.
import { cellResults, surveySchema } from "../../src/survey/schema.js";

export function example(row, outcome, more = {}) {
  const reason = outcome === "hit" ? undefined : "silent";
  return {
    defect: `d${row}`,
    site: row,
    file: "orders.csv",
    row,
    before: "12",
    after: "-1",
    outcome,
    reason,
    blockers: [],
    ...more,
  };
}

export function cell(field, defect, result, more = {}) {
  const outcomes = {
    caught: ["hit", "hit", "hit"],
    partly: ["hit", "hit", "miss"],
    "not-tried": [],
  }[result] ?? ["miss", "miss", "miss"];
  const examples = outcomes.map((outcome, at) => {
    const message = `row ${at + 1}: ${field} is wrong`;
    const blockers =
      outcome === "hit"
        ? [{ validator: "check", code: message.replace(/\d+/g, "#"), message }]
        : [];
    return example(at + 1, outcome, { field, blockers });
  });
  return {
    id: `${field}/${defect}`,
    corpus: "data",
    file: "orders.csv",
    field,
    defect,
    rule: `${field ?? "the table"} has no ${defect}`,
    strength: 1,
    corruptor: { use: defect, file: "orders.csv", field },
    result,
    tried: examples.length,
    caught: outcomes.filter((outcome) => outcome === "hit").length,
    by: [],
    doses: [],
    examples,
    ...more,
  };
}

export function surveyOf(cells, more = {}) {
  const having = (result) => cells.filter((one) => one.result === result);
  const note = ({ id, corpus, file, rule }, text) => ({
    text: `${rule}; ${text}`,
    corpus,
    file,
    cells: [id],
    example: "d3",
  });
  const distinct = (key) => [...new Set(cells.flatMap((one) => one[key] ?? []))];
  return surveySchema.parse({
    format: 1,
    kind: "survey",
    seed: "0",
    calls: cells.length * 3,
    complete: true,
    directory: ".",
    corpora: [{ id: "data", settings: { path: "." } }],
    validators: [
      {
        id: "check",
        corpus: "data",
        title: "node check.mjs",
        attributed: true,
        listedChecks: 0,
        settings: { command: ["node", "check.mjs"], cwd: "{corpus}", output: "text" },
      },
    ],
    tables: [
      {
        corpus: "data",
        file: cells[0]?.file ?? "orders.csv",
        records: 200,
        fields: distinct("field"),
        defects: distinct("defect"),
      },
    ],
    counts: Object.fromEntries(cellResults.map((result) => [result, having(result).length])),
    faults: having("partly").map((one) => ({
      ...note(one, "missed in the last record"),
      kind: "partly",
    })),
    unguarded: having("through").map((one) => note(one, "-1 got through")),
    uncredited: [],
    neverFired: [],
    firedTogether: [],
    skipped: [],
    cells,
    ...more,
  });
}

export function wideSurvey(fields) {
  const defects = [
    "missing-value",
    "duplicate-key",
    "wrong-type",
    "out-of-range",
    "invalid-date",
    "unknown-category",
    "pattern-mismatch",
    "changed-case",
    "dangling-reference",
    "padded-value",
    "dropped-column",
  ];
  const results = [
    "caught",
    "through",
    "through",
    "caught",
    "through",
    "partly",
    "caught",
    "through",
    "caught",
    "crashed",
    "through",
    "unenforced",
    "not-tried",
  ];
  const cells = Array.from({ length: fields }, (_, row) =>
    defects.flatMap((defect, at) =>
      at === 0 || (row + at) % 3 === 0
        ? cell(`field_${row}`, defect, results[(row * 5 + at) % results.length])
        : [],
    ),
  );
  return surveyOf([...cells.flat(), cell(undefined, "duplicate-record", "through")]);
}

/** A survey with `text` in every place that a user or a validator can write to. */
export function surveySaying(text) {
  const place = { file: text, field: text };
  const blockers = [{ validator: text, code: text, message: text, ...place }];
  const examples = [
    example(1, "hit", {
      ...place,
      defect: text,
      record: text,
      before: text,
      after: `${text}!`,
      blockers,
      detail: text,
    }),
  ];
  const cells = ["partly", "through"].map((result) =>
    cell(text, text, result, { id: text + result, file: text, rule: text, where: text, examples }),
  );
  return surveyOf(cells, {
    seed: text,
    validators: [{ id: text, corpus: "data", title: text, attributed: true, listedChecks: 3 }],
    uncredited: [
      { text, corpus: "data", file: text, cells: [], codes: [text], complaints: blockers },
    ],
    neverFired: [text],
    firedTogether: [[text, text]],
    skipped: [{ file: text, rule: text, reason: text }],
  });
}
