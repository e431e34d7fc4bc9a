import { expect, test } from "vitest";
import { Server } from "../../src/execute/queue/redis.js";

test("a password with a bare % is refused with the form of an address, before any connection", async () => {
  await expect(Server.at("redis://:100%sure@localhost")).rejects.toThrow(/percent-encoded/);
  expect((await Server.at("redis://:100%25sure@localhost")).name).toBe("redis://localhost");
});
