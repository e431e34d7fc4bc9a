// The exit code of each verdict, and of each way to end without one.
export const exitCodes = {
  pass: 0,
  blocked: 1,
  failed: 2,
  withheld: 3,
  custody: 4,
  interrupted: 130,
} as const;
