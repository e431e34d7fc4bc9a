// Edits a list or object that is written between brackets.
import type { Patch } from "../patch.js";
import { type Ranges, runsOf, separatedCuts } from "../ranges.js";
import { type Range, SPACE, type TextFile } from "../text-file.js";

function spaceBefore(file: TextFile, at: number): string {
  let start = at;
  while ((file.units[start - 1] as number) <= SPACE) start--;
  return file.slice(start, at);
}

interface Brackets {
  container: Range;
  items: Ranges;
  /** Used where no two items show it. */
  comma: string;
  /** Matches the comments that must stay when the item beside them goes. */
  comment?: RegExp | undefined;
}

/** Each dropped item with one comma, and with the space around that comma unless it holds a comment. */
function cutsBesideComments(
  file: TextFile,
  items: Ranges,
  dropped: ReadonlySet<number>,
  comment: RegExp,
): Range[] {
  const separatorAfter = (item: number): Range => {
    const gap = { start: items.end(item), end: items.start(item + 1) };
    const text = file.slice(gap.start, gap.end);
    const bare = text.replace(comment, (found) => " ".repeat(found.length));
    if (bare === text) return gap;
    const start = gap.start + file.encode(text.slice(0, bare.indexOf(","))).length / file.unitSize;
    return { start, end: start + 1 };
  };
  const cuts: Range[] = [];
  for (const [first, last] of runsOf(dropped)) {
    for (let item = first; item <= last; item++) {
      cuts.push(items.at(item));
      if (last < items.length) cuts.push(separatorAfter(item));
      else if (item > 1) cuts.push(separatorAfter(item - 1));
    }
  }
  return cuts;
}

/** Drops and adds items between brackets, as in JSON, TOML and YAML's flow style. */
export function editBrackets(
  patch: Patch,
  file: TextFile,
  { container, items, comma, comment }: Brackets,
  dropped: ReadonlySet<number>,
  added: readonly string[],
): void {
  const noneLeft = dropped.size === items.length;
  if (noneLeft && (added.length === 0 || items.length === 0)) {
    patch.replace(file, { start: container.start + 1, end: container.end - 1 }, added.join(comma));
    return;
  }
  const cuts = comment
    ? cutsBesideComments(file, items, dropped, comment)
    : separatedCuts(items, dropped);
  for (const cut of cuts) patch.replace(file, cut, "");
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
