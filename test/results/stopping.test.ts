import { describe, expect, test } from "vitest";
import { gateInterval, wilson } from "../../src/results/interval.js";
import { callsSoFar } from "../../src/results/next-calls.js";
import { progressOf, sampleOf } from "../../src/results/sample.js";
import { packed } from "../../src/results/screening.js";
import {
  answersOf,
  armOf,
  defectAt,
  failed,
  gateOf,
  hit,
  prevented,
  replays,
  silent,
  times,
  upTo,
} from "../support/recorded.js";

const staged = (more) =>
  gateOf(70, { stages: [12, 60, 70], arms: [armOf("a", 100, upTo(70))], ...more });
const all = (judgement) => replays(...times(70, judgement));
const reached = (given, more) => progressOf(staged(more), answersOf(given)).sample.defects.length;

describe("a staged gate", () => {
  test.each([
    ["all are hits", { ...all(hit), "dose:a0": hit }, 12],
    ["all are misses", { ...all(silent), "dose:a0": silent }, 12],
    ["no dose can be made", { ...all(hit), "dose:a0": { unrealisable: "they clash" } }, 12],
    ["its dose passes", { ...all(hit), "dose:a0": silent }, 60],
    ["only its dose is caught", { ...all(silent), "dose:a0": hit }, 60],
    ["one is a miss", { ...all(hit), "replay:d12": silent, "dose:a0": hit }, 70],
    ["one miss is an error", { ...all(silent), "replay:d3": failed(), "dose:a0": silent }, 70],
    ["all are prevented", { ...all(prevented()), "dose:a0": prevented() }, 70],
  ])("stops where it may when %s", (_, given, size) => {
    expect(reached(given)).toBe(size);
  });

  test("goes on while any of its doses contradicts, unless it is judged by them", () => {
    const arms = [armOf("a", 100, upTo(70), [1]), armOf("b", 100, [1])];
    const given = { ...all(silent), "dose:a0": silent, "dose:a1": hit, "dose:b0": silent };
    expect([reached(given, { arms }), reached(given, { arms, policy: "dosed" })]).toEqual([60, 12]);
  });

  test("passes at a floor that its bound just meets, and is blind only below it", () => {
    const bound = 0.01 ** (1 / 12);
    expect(reached({ ...all(hit), "dose:a0": hit }, { floor: bound })).toBe(12);
    expect(reached({ ...all(silent), "dose:a0": silent }, { floor: 1 - bound })).toBe(60);
  });

  test.each([
    [199, silent, 12],
    [198, silent, 70],
    [100, hit, 12],
  ])("goes on for a leak once 1%% of its doses is unnamed: %i named", (named, suspect, size) => {
    const suspects = [{ position: 99, passedOver: true, defect: defectAt(99) }];
    const dose = (named) => ({
      judgement: hit,
      screen: { named, unnamed: packed([99]), suspects },
    });
    const given = { "dose:a0": dose(100), "dose:a1": dose(named - 100), "suspect:a0@99": suspect };
    const arms = [armOf("a", 100, upTo(70), [1])];
    expect(reached({ ...all(hit), ...given }, { arms })).toBe(size);
  });

  test("tries harmless edits one at a time, until one is accepted", () => {
    const harmless = ["h1", "h2", "h3"].map((id) => ({ id }));
    const tried = (given) => {
      const { sample } = progressOf(staged({ harmless }), answersOf(given));
      return sample.harmless.map(({ id }) => id).join();
    };
    expect(tried({})).toBe("h1");
    expect(tried({ "decoy:h1": hit, "decoy:h2": silent })).toBe("h1,h2");
    expect(tried({ "decoy:h1": hit, "decoy:h2": hit, "decoy:h3": hit })).toBe("h1,h2,h3");
  });

  test("rechecks the former hits that it stopped short of, and no others", () => {
    const gate = staged({ formerHits: ["d3", "d40"], rechecks: [{ rows: "90" }] });
    const { sample } = progressOf(gate, answersOf({ ...all(hit), "dose:a0": hit }));
    expect(sample.rechecks.map(({ rows }) => rows)).toEqual(["90", "d40"]);
  });

  test("is one shard's alone, and whole when it is withheld", () => {
    const gate = staged();
    const count = (key) => callsSoFar(gate, answersOf({}), new Set([key])).length;
    expect([count("replay:d70:g"), count("replay:d70:other")]).toEqual([13, 0]);
    const refused = { control: '["v","c"]', refusal: { code: "control-failed" } };
    expect(sampleOf(gate, answersOf({}, refused))).toBe(gate);
  });
});

describe("its interval", () => {
  const stages = [12, 60, 70];
  const tally = { hits: 35, replayed: 70 };
  const [plain, wider] = [wilson(tally), wilson(tally, 2.17009037758456)];
  const bound = 0.01 ** (1 / 60);

  test.each([
    [0.5, wider],
    [bound, wider],
    [0.99, [plain[0], wider[1]]],
    [1 - bound, [wider[0], plain[1]]],
  ])("is widened only at an end where it could have stopped: floor %d", (floor, interval) => {
    expect(gateInterval({ stages, floor }, tally)).toEqual(interval);
  });

  test("is the exact bound after an unbroken run", () => {
    const interval = (hits) => gateInterval({ stages, floor: 0.5 }, { hits, replayed: 60 });
    expect([interval(60), interval(0)]).toEqual([
      [bound, 1],
      [0, 1 - bound],
    ]);
  });
});
