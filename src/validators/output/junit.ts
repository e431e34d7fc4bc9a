// Reads blockers from JUnit XML.
import { stripVTControlCharacters } from "node:util";
import { SaxesParser } from "saxes";
import type { Blocker } from "../../base/blocker.js";
import { messageOf } from "../../base/errors.js";
import type { Accident } from "../validator.js";
import type { Thrown } from "./accident.js";
import { blockerOf, type Parts, Unreadable } from "./parts.js";
import { diedEarly, thrownIn, thrownOn, withThrown } from "./thrown.js";

interface Fault {
  element: string;
  type: string | undefined;
  message: string | undefined;
  text: string;
}

interface Case {
  name: string | undefined;
  /** Its `<property>` elements, which may name the blocker's parts. */
  properties: Parts;
  faults: Fault[];
}

function casesOf(text: string): Case[] {
  const parser = new SaxesParser();
  const cases: Case[] = [];
  const open: string[] = [];
  const isFault = (): boolean =>
    open.at(-2) === "testcase" && ["failure", "error"].includes(open.at(-1) ?? "");
  const addText = (more: string): void => {
    const fault = isFault() ? cases.at(-1)?.faults.at(-1) : undefined;
    if (fault) fault.text += more;
  };
  parser.on("opentag", ({ name: element, attributes }) => {
    if (open.length === 0 && !/^testsuites?$/.test(element))
      throw new Error("it starts with no test suite");
    open.push(element);
    const current = cases.at(-1);
    const { name, value, type, message } = attributes as Record<string, string | undefined>;
    if (element === "testcase") cases.push({ name, properties: {}, faults: [] });
    else if (isFault()) current?.faults.push({ element, type, message, text: "" });
    else if (element === "property" && open.at(-3) === "testcase" && current && name)
      current.properties[name] = value;
  });
  parser.on("closetag", () => open.pop());
  parser.on("text", addText);
  parser.on("cdata", addText);
  try {
    parser.write(text.slice(Math.max(0, text.search(/<(\?xml|testsuite)/)))).close();
  } catch (error) {
    throw new Unreadable(`The output is not JUnit XML: ${messageOf(error)}`, { cause: error });
  }
  return cases;
}

function thrownBy({ type = "", message = "", text }: Fault): Thrown {
  // All that node:test says of a file whose process died.
  if (/cause: 'test failed',\s+exitCode/.test(text)) return diedEarly;
  const thrown = thrownIn(stripVTControlCharacters(text).split(/\r?\n/));
  if (thrown.name !== undefined) return thrown;
  const [line = ""] = message.split("\n", 1);
  if (/(?:Error|Exception)$/.test(type)) return { name: type, message: line };
  return line ? thrownOn(line) : thrown;
}

/**
 * Each failed case is a blocker, with its name as the code. One that could not run, or that failed
 * by an accident, is not a detection.
 */
export function readJunit(text: string): (Blocker | Accident)[] {
  const cases = casesOf(text);
  const blockers = cases.flatMap(({ name, properties, faults }) =>
    faults.map((fault) => {
      const { element, message, text } = fault;
      const parts = {
        code: name,
        message: message || text.trim().split("\n", 1)[0],
        ...properties,
      };
      if (element === "failure") return withThrown(blockerOf(parts), thrownBy(fault));
      return blockerOf({ ...parts, code: `error:${name ?? ""}` });
    }),
  );
  const [first] = blockers;
  if (first && cases.every(({ faults }) => faults.every(({ element }) => element === "error"))) {
    throw new Unreadable(
      `No case failed, but some could not run. ${first.code}: ${first.message ?? ""}`,
    );
  }
  return blockers;
}
