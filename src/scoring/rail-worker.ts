// The thread that loads a user's rail and has it decide proposals.
import { inspect } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../base/errors.js";
import { importUserModule } from "../base/import.js";
import { shortened } from "../base/text.js";
import type { Decision } from "./recorded-run.js";
import type { Scope } from "./schema.js";

export interface RailRequest {
  path: string;
  scope: Scope;
  questions: { proposal: Record<string, unknown>; policyVersion: string | undefined }[];
}

export type RailMessage = "loaded" | Decision | { failure: string };

const send = (message: RailMessage): void => parentPort?.postMessage(message);

async function decide({ path, scope, questions }: RailRequest): Promise<void> {
  const rail = (await importUserModule(path)).default;
  if (typeof rail !== "function") return send({ failure: "exported no function as its default" });
  send("loaded");
  for (const { proposal, policyVersion } of questions) {
    // Copies, so that what the rail does to its arguments reaches no later question.
    const answer: unknown = await rail(
      structuredClone(proposal),
      structuredClone(scope),
      policyVersion,
    );
    if (answer === "allow" || answer === "refuse" || answer === "indeterminate") send(answer);
    else return send({ failure: `returned ${shortened(inspect(answer), 60)}` });
  }
}

decide(workerData as RailRequest).catch((error) => send({ failure: `threw: ${messageOf(error)}` }));
