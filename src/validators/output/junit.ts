import { SaxesParser } from "saxes";
import type { Blocker } from "../../base/blocker.js";
import { messageOf } from "../../base/errors.js";
import { blockerOf, type Parts, Unreadable } from "./parts.js";

interface Case {
  name: string | undefined;
  /** Its `<property>` elements, which may name the blocker's parts. */
  properties: Parts;
  faults: { element: string; message: string | undefined; text: string }[];
}

function casesOf(text: string): Case[] {
  const [parser, cases, open] = [new SaxesParser(), [] as Case[], [] as string[]];
  const isFault = (): boolean => open.at(-2) === "testcase" && ["failure", "error"].includes(open.at(-1) ?? "");
  const addText = (more: string): void => {
    const fault = isFault() ? cases.at(-1)?.faults.at(-1) : undefined;
    if (fault) fault.text += more;
  };
  parser.on("opentag", ({ name: element, attributes }) => {
    if (open.length === 0 && !/^testsuites?$/.test(element)) throw new Error("it starts with no test suite");
    open.push(element);
    const [current, { name, value, message }] = [cases.at(-1), attributes as Record<string, string | undefined>];
    if (element === "testcase") cases.push({ name, properties: {}, faults: [] });
    else if (isFault()) current?.faults.push({ element, message, text: "" });
    else if (element === "property" && open.at(-3) === "testcase" && current && name) current.properties[name] = value;
  });
  parser.on("closetag", () => open.pop());
  parser.on("text", addText);
  parser.on("cdata", addText);
  try {
    parser.write(text.slice(Math.max(0, text.search(/<(\?xml|testsuite)/)))).close();
  } catch (error) {
    throw new Unreadable(`The output is not JUnit XML: ${messageOf(error)}`);
  }
  return cases;
}

/** Each failed case is a blocker, with its name as the code. A case that could not run is not a detection. */
export function readJunit(text: string): Blocker[] {
  const cases = casesOf(text);
  const blockers = cases.flatMap(({ name, properties, faults }) =>
    faults.map(({ element, message, text }) => {
      const parts = { code: name, message: message || text.trim().split("\n", 1)[0], ...properties };
      return blockerOf(element === "failure" ? parts : { ...parts, code: `error:${name ?? ""}` });
    }),
  );
  const [first] = blockers;
  if (first && cases.every(({ faults }) => faults.every(({ element }) => element === "error"))) {
    throw new Unreadable(`No case failed, but some could not run. ${first.code}: ${first.message ?? ""}`);
  }
  return blockers;
}
