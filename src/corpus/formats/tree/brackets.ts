import type { Patch } from "../patch.js";
import { type Ranges, separatedCuts } from "../ranges.js";
import { type Range, SPACE, type TextFile } from "../text-file.js";

function spaceBefore(file: TextFile, at: number): string {
  let start = at;
  while ((file.units[start - 1] as number) <= SPACE) start--;
  return file.slice(start, at);
}

/** Drops and adds items between brackets, in JSON or YAML's flow style. `comma` is used where no two items show it. */
export function editBrackets(
  patch: Patch,
  file: TextFile,
  { container, items, comma }: { container: Range; items: Ranges; comma: string },
  dropped: ReadonlySet<number>,
  added: readonly string[],
): void {
  const noneLeft = dropped.size === items.length;
  if (noneLeft && (added.length === 0 || items.length === 0)) {
    patch.replace(file, { start: container.start + 1, end: container.end - 1 }, added.join(comma));
    return;
  }
  for (const cut of separatedCuts(items, dropped)) patch.replace(file, cut, "");
  if (added.length === 0) return;
  const space = spaceBefore(file, items.start(items.length));
  const separator = items.length > 1 || /[\r\n]/.test(space) ? `,${space}` : comma;
  for (const [index, text] of added.entries()) {
    patch.insert(file, items.end(items.length), noneLeft && index === 0 ? text : separator + text);
  }
}

/** Keys for records added to an object, which must not replace one that is there. */
export function freshKeys(taken: ReadonlySet<string>): (like: string) => string {
  let serial = 0;
  return (like) => {
    let key: string;
    do key = `${like}-copy${serial++ === 0 ? "" : serial}`;
    while (taken.has(key));
    return key;
  };
}
