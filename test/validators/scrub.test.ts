import { expect, test } from "vitest";
import { Scrubber } from "../../src/validators/scrub.js";

test("a call that builds from files hides its scratch database and password too", () => {
  const env = { PGDATABASE: "gatespike_0a_0", PGPASSWORD: "s3cret" };
  const scrubber = new Scrubber({ root: "/a", scratch: "/b", cwd: "/a", directory: "/c", env });
  expect(scrubber.text("no gatespike_0a_0 for s3cret")).toBe("no {database} for {password}");
});
