// Learns what a command prints when nothing is wrong.
import { linesOf, numbers, shapeOf, steady } from "./mask.js";

/** The shape of each word, or undefined where two controls had different words. */
type Template = (string | undefined)[];

interface Known {
  /** The most lines of this shape in one control. */
  times: number;
  /** For each number in the line, whether it was always 0. */
  zeros: boolean[];
}

const mostUnpaired = 200;

/** A control that prints one key so often is printing its data, and no report. */
const leastEchoes = 20;

/** The key of a line of indented JSON, or "" for an item of a list. */
function jsonKeyOf(line: string): string | undefined {
  return /^\s+("[^"]*": )?(?:".*"|-?\d[\d.e+-]*|true|false|null|[[{]|\[\]|\{\}),?$/
    .exec(line)
    ?.slice(1)
    .join("");
}

/** A control with so many lines of `name: count` is counting its records by kind. */
const leastTallies = 3;
const tally = /^\s*[\w.-]*: \d+$/;
/** Gives the label and the items of a line that lists some values, as in `splits: ['train', 'test']`. */
const listing = /^\s*([^:]+): [[{](.*)[\]}]$/;
const alarming = /err|fail|warn|invalid|missing|duplicate|unknown|unexpected|empty|bad|problem/i;

const zerosIn = (line: string): boolean[] =>
  (line.match(numbers) ?? []).map((number) => Number(number) === 0);

/** Two lines are one when at least half of their words agree. */
function templateOf(one: string, other: string): Template | undefined {
  const words = one.split(" ");
  const others = other.split(" ");
  if (words.length !== others.length) return undefined;
  const template = words.map((word, at) => (word === others[at] ? shapeOf(word) : undefined));
  const fixed = template.filter((word) => word !== undefined);
  return 2 * fixed.length >= words.length && /\p{L}/u.test(fixed.join("")) ? template : undefined;
}

function fits(template: Template, words: readonly string[]): boolean {
  return (
    template.length === words.length &&
    template.every((word, at) => word === undefined || word === shapeOf(words[at] ?? ""))
  );
}

/** The lines of the controls. From two or more, it also learns which words change by themselves. */
export class Noise {
  readonly #lines = new Set<string>();
  readonly #shapes = new Map<string, Known>();
  readonly #templates: Template[] = [];
  readonly #echoedKeys = new Set<string>();
  readonly #listLabels = new Set<string>();
  #hasTallies = false;

  learn(text: string): void {
    const printed = linesOf(text);
    this.#learnEchoes(printed);
    this.#learnSummaries(printed);
    // A print of the data repeats most of its lines.
    const steadied = new Map([...new Set(printed)].map((line) => [line, steady(line)]));
    const lines = printed.flatMap((line) => steadied.get(line) || []);
    const shapes = new Map([...new Set(lines)].map((line) => [line, shapeOf(line)]));
    this.#learnTemplates(new Set(lines));
    const counts = new Map<string, number>();
    for (const line of lines) {
      const shape = shapes.get(line) as string;
      const times = (counts.get(shape) ?? 0) + 1;
      const known = this.#shapes.get(shape);
      const zeros = zerosIn(line).map((isZero, at) => isZero && (known?.zeros[at] ?? true));
      counts.set(shape, times);
      this.#shapes.set(shape, { times: Math.max(times, known?.times ?? 0), zeros });
      this.#lines.add(line);
    }
  }

  /** Whether a line, as it was printed, is a part of the data that the command prints when it accepts. */
  isEcho(line: string): boolean {
    const key = this.#echoedKeys.size > 0 ? jsonKeyOf(line) : undefined;
    return key !== undefined && this.#echoedKeys.has(key);
  }

  /** Whether a line, as it was printed, only sums up the data in the way that a control did. */
  isSummary(line: string): boolean {
    const label = listing.exec(line)?.[1];
    const isAlike = label ? this.#listLabels.has(label) : this.#hasTallies && tally.test(line);
    if (!isAlike || alarming.test(label ?? line)) return false;
    // A count that a control printed too may have risen from 0.
    return label !== undefined || !this.has(steady(line));
  }

  /** Whether a control printed this steady line, but for its counts. */
  has(line: string): boolean {
    return this.#lines.has(line) || this.#shapes.has(shapeOf(line)) || this.#changesByItself(line);
  }

  /** The lines that tell by their numbers alone: "3 errors" where the controls had "0 errors". */
  risenFromZero(lines: readonly string[]): string[] {
    return lines.filter((line) => {
      const { zeros = [] } = this.#shapes.get(shapeOf(line)) ?? {};
      if (!zeros.includes(true) || this.#changesByItself(line)) return false;
      return zerosIn(line).some((isZero, at) => zeros[at] && !isZero);
    });
  }

  /** The new lines of a shape that came more often than in any control. */
  surplus(lines: readonly string[]): string[] {
    const counts = new Map<string, number>();
    for (const shape of lines.map(shapeOf)) counts.set(shape, (counts.get(shape) ?? 0) + 1);
    return lines.filter((line) => {
      const shape = shapeOf(line);
      const isMore = (counts.get(shape) ?? 0) > (this.#shapes.get(shape)?.times ?? 0);
      return isMore && !this.#lines.has(line) && !this.#changesByItself(line);
    });
  }

  #changesByItself(line: string): boolean {
    const words = line.split(" ");
    return this.#templates.some((template) => fits(template, words));
  }

  #learnSummaries(lines: readonly string[]): void {
    for (const line of lines) {
      const [, label, items] = listing.exec(line) ?? [];
      // A list that is empty for good data may be one of faults.
      if (label && items) this.#listLabels.add(label);
    }
    this.#hasTallies ||= lines.filter((line) => tally.test(line)).length >= leastTallies;
  }

  #learnEchoes(lines: readonly string[]): void {
    const counts = new Map<string, number>();
    for (const key of lines.flatMap((line) => jsonKeyOf(line) ?? [])) {
      const times = (counts.get(key) ?? 0) + 1;
      counts.set(key, times);
      if (times === leastEchoes) this.#echoedKeys.add(key);
    }
  }

  #learnTemplates(lines: ReadonlySet<string>): void {
    const gone = [...this.#lines].filter((line) => !lines.has(line)).slice(0, mostUnpaired);
    const come = [...lines].filter((line) => !this.#lines.has(line)).slice(0, mostUnpaired);
    for (const line of come) {
      const at = gone.findIndex((old) => templateOf(line, old));
      const template = at < 0 ? undefined : templateOf(line, gone.splice(at, 1)[0] ?? "");
      if (template) this.#templates.push(template);
    }
  }
}
