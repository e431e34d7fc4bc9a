export { defineConfig, loadConfig } from "./config/load.js";
export type { Config, ConfigInput } from "./config/schema.js";
export * from "./plugin.js";
