// Puts a blind region into words.
import { thousands } from "../../base/text.js";
import type { Tally } from "../schema.js";
import type { Rule } from "./rules.js";

const of = ({ hits, replayed }: Tally): string => `${thousands(hits)} of ${thousands(replayed)}`;

/** The last level before a rule's range, its first and its last, and the first after it. */
function edges({ grouping: { levels, tops = levels }, from, to }: Rule) {
  return { before: tops[from - 1], first: levels[from], last: tops[to], after: levels[to + 1] };
}

function isGap(low = "", high = ""): boolean {
  return Number(high.replaceAll(",", "")) - Number(low.replaceAll(",", "")) > 1;
}

/** Only sampled records are named, so an edge between two of them is given as that bracket. */
function describePosition(rule: Rule, inside: Tally, outside: Tally): string {
  const { before, first, last, after } = edges(rule);
  const noun = rule.grouping.subject;
  if (before && after)
    return `caught ${of(inside)} in ${noun}s ${first} to ${last}, and ${of(outside)} elsewhere`;
  const [head, tail] = before ? [outside, inside] : [inside, outside];
  const [end, start] = before ? [before, first] : [last, after];
  const rest = isGap(end, start) ? `from ${noun} ${start} on (none in between was tried)` : "after";
  return `caught ${of(head)} in ${end === "1" ? `${noun} 1` : `${noun}s 1 to ${end}`}, and ${of(tail)} ${rest}`;
}

/** Items count from 1 here, as records do. */
function describeItem(rule: Rule, inside: Tally, outside: Tally): string {
  const { before, first, last, after } = edges(rule);
  const list = rule.grouping.subject;
  if (before && after) {
    const stretch = first === last ? `item ${first}` : `items ${first} to ${last}`;
    return `caught ${of(inside)} in ${stretch} of ${list}, and ${of(outside)} elsewhere`;
  }
  const [head, tail] = before ? [outside, inside] : [inside, outside];
  const [end, start] = before ? [before, first] : [last, after];
  const lead = end === "1" ? "the first item" : `the first ${end} items`;
  const rest = isGap(end, start) ? `from item ${start} on (none in between was tried)` : "after";
  return `caught ${of(head)} in ${lead} of ${list}, and ${of(tail)} ${rest}`;
}

const bounds = {
  size: ["at most", "at least"],
  date: ["on or before", "on or after"],
  length: ["at most", "at least"],
} as const;

function opposite(predicate: string): string {
  return predicate.startsWith("is ")
    ? predicate.replace("is", "is not")
    : predicate.replace("has", "does not have");
}

/** A rule and its counts, in words. */
export function describe(rule: Rule, inside: Tally, outside: Tally): string {
  const { kind, subject, levels, codes } = rule.grouping;
  if (kind === "position") return describePosition(rule, inside, outside);
  if (kind === "item") return describeItem(rule, inside, outside);
  const caught = (predicate: string, rest = "elsewhere") =>
    `caught ${of(inside)} where ${subject} ${predicate}, and ${of(outside)} ${rest}`;
  if (kind === "size" || kind === "date" || kind === "length") {
    const { before, first, last, after } = edges(rule);
    const [down, up] = bounds[kind];
    const [blind, seen] = before
      ? [`${up} ${first}`, `${down} ${before}`]
      : [`${down} ${last}`, `${up} ${after}`];
    const unit = kind === "length" ? " characters long" : "";
    return caught(`is ${blind}${unit}`, codes.includes(-1) ? undefined : `where it is ${seen}`);
  }
  const predicate = `${kind === "value" || kind === "file" ? "is " : ""}${levels[rule.from]}`;
  return rule.negated ? caught(opposite(predicate), `where it ${predicate}`) : caught(predicate);
}
