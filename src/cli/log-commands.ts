// CI runners take some lines of a log for commands. No cell or blocker that we print may be one.

/** Spelled as JSON would, so that `--json` still gives the same values. */
export function withoutLogCommands(text: string): string {
  return text.replace(/^([^\S\r\n]*)::/gm, "$1\\u003a:").replace(/##(vso)?\[/g, "##$1\\u005b");
}

/** On the streams themselves, so that it also holds for what a user's own module prints. */
export function guardCiLog(): void {
  if (!process.env.GITHUB_ACTIONS && !process.env.TF_BUILD) return;
  for (const stream of [process.stdout, process.stderr]) {
    const write = stream.write.bind(stream) as (...args: unknown[]) => boolean;
    stream.write = (chunk: unknown, ...rest: unknown[]): boolean =>
      write(typeof chunk === "string" ? withoutLogCommands(chunk) : chunk, ...rest);
  }
}
