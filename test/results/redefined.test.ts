import { expect, test } from "vitest";
import { renderHtml } from "../../src/report/html/render.js";
import { renderJunit } from "../../src/report/junit.js";
import { renderMarkdown } from "../../src/report/markdown.js";
import { renderTerminal } from "../../src/report/terminal/render.js";
import { statusGate } from "../support/orders.js";
import { accept, catching, reject, simulate } from "../support/simulate.js";

const withGate = (gate, corruptor) => ({ gates: [statusGate(gate, corruptor)] });
const views = (results) => [
  renderTerminal(results, { color: false, width: 100, verbose: true }),
  renderHtml(results),
  renderMarkdown(results),
  renderJunit(results),
];
const brief = (results) => renderTerminal(results, { color: false, width: 100 });
const bound = (max) => withGate({}, { use: "out-of-range", field: "amount", max });
const sound = (view) =>
  view.rows.some(([, , amount]) => amount > 500) ? reject({ code: "EMPTY" }) : catching()(view);
const dosed = (tolerance) => ({ policy: "dosed", tolerance });

test.each([
  [{}, withGate({ where: { status: "paid" } }), 'where.status was added ("paid")'],
  [bound(500), bound(5000), "max was 500, and is 5000"],
  [withGate({}, { expect: { code: "EMPTY", sameRow: true } }), {}, "expect.sameRow was removed"],
  [{}, { floor: 0.4 }, "floor was 0.5, and is 0.4"],
  [{}, { policy: "every-arm" }, "policy was overall, and is every-arm"],
  [dosed(0.1), dosed(0.2), "tolerance was 0.1, and is 0.2"],
  [{ version: 2 }, {}, "blockOn no longer has blind-region, thin-evidence"],
])("%j and then %j is redefined, until it is accepted", async (before, after, change) => {
  const baseline = await simulate(sound, before);
  const { report, codes, finding } = await simulate(sound, after, { baseline });
  expect([report.verdict, codes]).toEqual(["blocked", ["redefined"]]);
  expect(finding("redefined").message).toContain(change);
  const accepted = JSON.parse(finding("redefined").message.split("accepted: ")[1]);
  const admitted = await simulate(sound, { ...after, accepted }, { baseline });
  expect([admitted.report.verdict, admitted.report.baseline[0].change]).toEqual([
    "pass",
    "redefined",
  ]);
  expect(brief({ report, replays: [] })).toContain("Baseline: 1 gate redefined\n");
  for (const view of [brief(admitted), ...views(admitted)])
    expect(view).toContain("1 gate redefined as accepted");
  // It is copied from a pull request, so it may hold no unseen character.
  expect(renderMarkdown({ report, replays: [] })).toContain(`"${accepted[0]}"`);
});

test("an entry of accepted admits no later definition, and a blocked run admits none", async () => {
  const first = await simulate(sound, bound(500));
  const refused = await simulate(sound, bound(600), { baseline: first });
  expect((await simulate(sound, bound(600), { baseline: refused })).codes).toEqual(["redefined"]);
  const accepted = [refused.report.baseline[0].redefined.accept];
  const second = await simulate(sound, { ...bound(600), accepted }, { baseline: first });
  expect((await simulate(sound, bound(600), { baseline: second })).codes).toEqual([]);
  for (const baseline of [first, second]) {
    const later = await simulate(sound, { ...bound(700), accepted }, { baseline });
    expect(later.codes).toEqual(["redefined"]);
  }
});

test("stricter terms, redact, and the same where in other words are no redefinition", async () => {
  const baseline = await simulate(sound, withGate({ where: { status: ["new", "paid"] } }));
  const same = withGate({}, { where: { status: ["paid", "new"] } });
  const stricter = { ...same, version: 2, floor: 0.6, redact: true };
  const { report } = await simulate(sound, stricter, { baseline });
  expect([report.verdict, report.baseline[0].change]).toEqual(["pass", "unchanged"]);
});

test("a baseline without definitions still shows a changed gate", async () => {
  const [old] = (await simulate(sound, bound(500))).outcomes;
  const terms = { ...old.terms, definition: undefined, definitionDigests: undefined };
  const baseline = { outcomes: [{ ...old, terms }] };
  expect((await simulate(sound, bound(500), { baseline })).codes).toEqual([]);
  expect((await simulate(sound, bound(600), { baseline })).codes).toEqual(["redefined"]);
});

test("every report shows the definition", async () => {
  const results = await simulate(sound, withGate({ where: { status: "paid" } }));
  expect(results.gate.definition).toEqual({
    corruptor: "missing-value",
    options: { file: "orders.csv", field: "status" },
    where: { status: "paid" },
    expect: { code: "EMPTY" },
  });
  for (const view of views(results)) expect(view).toContain("where status is paid; expect EMPTY");
  expect(brief(results)).toContain("records outside the `where` of 1 gate");
  expect(brief(await simulate(sound))).not.toContain("`where`");
});

test("under redact a change is named, and no value of either definition is kept", async () => {
  const settings = (status, value) => ({
    redact: true,
    ...withGate(
      { where: { status } },
      { use: "set-value", value, expect: { code: "EMPTY", message: value } },
    ),
  });
  const baseline = await simulate(() => accept(), settings("paid", "Lovelace"));
  const results = await simulate(() => accept(), settings(["paid", "new"], "Hopper"), { baseline });
  expect(results.finding("redefined").message).toContain(
    "value changed; where.status changed; expect.message changed",
  );
  const stored = JSON.stringify([baseline.outcomes, results.plan, results.report]);
  for (const text of [stored, ...views(results)]) expect(text).not.toMatch(/paid|Lovelace|Hopper/);
});
