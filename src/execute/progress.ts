// The progress events of a run.

/** What a run tells while it works. `total` counts validator calls, controls among them. */
export type Progress =
  | { type: "planned"; total: number; gates: number }
  | { type: "answered"; done: number; total: number }
  | { type: "notice"; message: string };
