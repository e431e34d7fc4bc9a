// Measures a check for personal details in text.
import * as z from "zod";
import { defineCorruptor } from "../../src/plugin.js";
import { isText, requireText, rewriting } from "../shared/cells.js";
import { jsonl } from "../shared/examples.js";
import { name } from "../shared/options.js";
import { proseColumn } from "../shared/prose.js";

// None of these can be a person's: RFC 2606, the 555-01xx lines, RFC 5737, a card for tests, an SSN that is never issued.
const sentences = {
  email: (row: number) => `Write to jane.doe${row}@example.com`,
  phone: (row: number) => `Call 202-555-01${String(row % 100).padStart(2, "0")}`,
  ip: (row: number) => `Sent from 192.0.2.${1 + (row % 254)}`,
  card: () => "Card number 4111 1111 1111 1111",
  ssn: (row: number) => `SSN 987-65-432${row % 10}`,
};

export default defineCorruptor({
  name: "planted-pii",
  summary:
    "Adds a personal detail to a text. Only addresses and numbers that are reserved for examples are used.",
  options: z.strictObject({
    field: name
      .optional()
      .describe("The text. The default is the first field that holds sentences."),
    kind: z
      .enum(["email", "phone", "ip", "card", "ssn"])
      .default("email")
      .describe(
        "What is planted. A detector that passes over reserved values on purpose will miss it.",
      ),
  }),
  example: jsonl([{ id: 1, question: "Where is my parcel?" }]),
  prepare({ table }, { field, kind }) {
    const column = proseColumn(table, field);
    requireText(table, column);
    return rewriting(table, column, {
      isSite: (row) => isText(column, row),
      value: (row) => ({ text: `${column.text(row)} ${sentences[kind](row)}` }),
    });
  },
});
