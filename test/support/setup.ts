import fc from "fast-check";
import { afterAll } from "vitest";
import { removeFolders } from "./project.js";

fc.configureGlobal({ seed: 20261225, numRuns: 40 });
afterAll(removeFolders);
