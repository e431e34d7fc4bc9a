// What a team checks before it trains on these files. One check is blind: run gatespike to see which.
import { readFileSync } from "node:fs";
import { join } from "node:path";

function read(folder, file) {
  const lines = readFileSync(join(folder, file), "utf8").trim().split("\n");
  return lines.map((line, index) => ({ ...JSON.parse(line), place: { file, row: index + 1 } }));
}

const email = /[\w.+-]+@[\w-]+\.[\w.]+/;
const expectedRole = (turn) => (turn === 0 ? "system" : turn % 2 === 1 ? "user" : "assistant");

export default function check(folder) {
  const blockers = [];
  const block = (code, record) => blockers.push({ code, ...record.place });
  const [train, test, chats] = ["train.jsonl", "test.jsonl", "chat.jsonl"].map((file) =>
    read(folder, file),
  );

  const heldOut = new Set(test.map((item) => item.question));
  const seen = new Set();
  for (const item of train) {
    if (heldOut.has(item.question)) block("LEAK", item);
    if (seen.has(item.question)) block("DUPLICATE", item);
    seen.add(item.question);
  }

  for (const item of [...train, ...test]) {
    if (!item.choices.includes(item.answer)) block("BAD_ANSWER", item);
  }

  // The test set was built with five questions on each topic.
  const sizeOf = (topic) => test.filter((item) => item.topic === topic).length;
  if (test.some((item) => sizeOf(item.topic) !== 5))
    blockers.push({ code: "UNBALANCED", file: "test.jsonl" });

  for (const chat of chats) {
    if (chat.messages.some(({ role }, turn) => role !== expectedRole(turn)))
      block("BAD_TURNS", chat);
    if (chat.messages.some(({ content }) => email.test(content))) block("PII", chat);
  }
  return blockers;
}
