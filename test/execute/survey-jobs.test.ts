import { expect, test } from "vitest";
import { SurveyJobs } from "../../src/execute/survey-jobs.js";

/** Jobs for a check that accepts so many calls, and rejects all later ones. */
function jobsAccepting(accepted) {
  let calls = 0;
  const call = async () => ({ rejected: ++calls > accepted, blockers: [] });
  const check = { id: "check", corpus: "data", validator: { start: () => ({ call }) } };
  const workspace = { sandbox: async () => ({ location: {}, apply: async () => {} }) };
  return new SurveyJobs([check], workspace, new AbortController().signal, () => {});
}

test("a survey says which of its controls failed", async () => {
  expect((await jobsAccepting(0).controlFirst()).message).toMatch(/does not pass on the untouched/);
  const jobs = jobsAccepting(3);
  expect([await jobs.controlFirst(), await jobs.controlLast()]).toEqual([undefined, undefined]);
  expect((await jobs.controlLast()).message).toMatch(/something carried over/);
});

test("its last control is put to the warm process of every job", async () => {
  function start() {
    let isSpoilt = false;
    async function call({ spoils }) {
      isSpoilt ||= spoils;
      return { rejected: isSpoilt, blockers: [] };
    }
    return { call };
  }
  function sandbox() {
    const location = {};
    return { location, apply: async (edit) => Object.assign(location, { spoils: edit }) };
  }
  const check = { id: "check", corpus: "data", validator: { keepsState: true, start } };
  const jobs = new SurveyJobs([check], { sandbox }, new AbortController().signal, () => {});
  await jobs.controlFirst();
  await jobs.ask(2, "data", true);
  expect((await jobs.controlLast()).message).toMatch(/something carried over/);
  expect(jobs.calls).toBe(4);
});
