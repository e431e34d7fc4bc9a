// Builds the small corpora of the catalogue's examples.

type Example = { files: Record<string, string>; settings: Record<string, unknown> };

export function csv(
  lines: string[],
  settings: Example["settings"] = {},
  file = "orders.csv",
): Example {
  return { files: { [file]: `${lines.join("\n")}\n` }, settings: { file, ...settings } };
}

export function jsonl(
  records: object[],
  settings: Example["settings"] = {},
  file = "eval.jsonl",
): Example {
  return csv(
    records.map((record) => JSON.stringify(record)),
    settings,
    file,
  );
}

export function orders(settings: Example["settings"] = {}): Example {
  const lines = [
    "id,customer,placed,status,total",
    "1,C07,2024-03-14,shipped,19.90",
    "2,C08,2024-03-15,returned,5.00",
  ];
  return csv(lines, settings);
}

export function withFile(example: Example, other: Example): Example {
  return { ...example, files: { ...example.files, ...other.files } };
}
