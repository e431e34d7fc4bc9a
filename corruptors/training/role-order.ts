// Measures a check of the order of a chat's speakers.

import * as z from "zod";
import { type Change, type Column, defineCorruptor, SettingError } from "../../src/plugin.js";
import { jsonl } from "../shared/examples.js";
import { columnIfAny, name } from "../shared/options.js";
import { once } from "../shared/rows.js";
import { nameOf } from "../shared/shown.js";

const isPreamble = (role: string) => /^(system|developer)$/i.test(role);

export default defineCorruptor({
  name: "role-order",
  summary:
    "Exchanges the roles of a chat's first two turns after any system prompt, so that the answer comes first.",
  options: z.strictObject({
    field: name
      .optional()
      .describe("The list of turns. The default is messages, or conversations."),
    role: name.optional().describe("The key of a turn's speaker. The default is role, or from."),
  }),
  example: jsonl(
    [
      {
        messages: [
          { role: "user", content: "Hi" },
          { role: "assistant", content: "Hello" },
        ],
      },
    ],
    {},
    "chats.jsonl",
  ),
  prepare({ table }, options) {
    const field =
      options.field ?? (table.fields().includes("conversations") ? "conversations" : "messages");
    table.column(field);
    const roleAt = (role: string, turn: number) => columnIfAny(table, `${field}.${turn}.${role}`);
    const role = (options.role === undefined ? ["role", "from"] : [options.role]).find((one) =>
      roleAt(one, 0),
    );
    if (role === undefined) {
      const wanted = `"${field}" in ${nameOf(table)} is not a list of turns with "${options.role ?? "role"}"`;
      throw new SettingError(
        [options.role ? "role" : "field"],
        `${wanted}. Name the list in \`field\`, and the key in \`role\`.`,
      );
    }
    const turns: (() => Column | undefined)[] = [];
    const turn = (at: number) => {
      turns[at] ??= once(() => roleAt(role, at));
      return turns[at]();
    };
    const openingOf = (row: number): [Column, Column] | undefined => {
      let at = 0;
      while (isPreamble(turn(at)?.text(row) ?? "")) at++;
      const first = turn(at);
      const second = turn(at + 1);
      if (!first?.hasValue(row) || !second?.hasValue(row) || isPreamble(second.text(row)))
        return undefined;
      // Where the model speaks first, the exchange would give the usual order.
      const opensWithModel = /^(assistant|gpt|model|bot)$/i.test(first.text(row));
      return opensWithModel || first.text(row) === second.text(row) ? undefined : [first, second];
    };
    return {
      fields: [field],
      isSite: (row) => openingOf(row) !== undefined,
      inject(row) {
        const [first, second] = openingOf(row) as [Column, Column];
        const asks = first.text(row);
        const answers = second.text(row);
        const changes: Change[] = [
          { kind: "set", row, field: first.field, value: { text: answers } },
          { kind: "set", row, field: second.field, value: { text: asks } },
        ];
        return { changes, field, before: `${asks}, ${answers}`, after: `${answers}, ${asks}` };
      },
    };
  },
});
