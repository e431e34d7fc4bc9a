import type { Redis } from "ioredis";
import { codeOf, GatespikeError, messageOf } from "../base/errors.js";

export type Bull = typeof import("bullmq");

const connectMs = 5000;

async function loadPackages(): Promise<[Bull, { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND") throw error;
    const remedy = "Install them beside gatespike: npm install bullmq@6 ioredis@5";
    throw new GatespikeError("missing-package", `--queue needs BullMQ and ioredis. ${remedy}`);
  }
}

/** A Redis server. Its password is in no property and no message. */
export class Server {
  /** The address, as it may be shown. */
  readonly name: string;
  readonly #url: URL;
  readonly #connections: Redis[] = [];

  private constructor(
    url: URL,
    readonly bull: Bull,
    private readonly client: typeof Redis,
  ) {
    this.#url = url;
    this.name = `${url.protocol}//${url.host}${url.pathname}`;
  }

  static async at(address: string): Promise<Server> {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    // The address is not repeated: a password with "/" or "#" in it may have ended up in any part.
    if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || !/^(\/\d*)?$/.test(url.pathname) || url.hash) {
      const form = "redis://[user:password@]host[:port][/database], with the password percent-encoded";
      throw new GatespikeError("invalid-argument", `--queue needs an address of the form ${form}.`);
    }
    const password = process.env.GATESPIKE_QUEUE_PASSWORD;
    if (password) url.password = encodeURIComponent(password);
    // Validators inherit the environment, and what they print is kept.
    delete process.env.GATESPIKE_QUEUE_PASSWORD;
    const [bull, ioredis] = await loadPackages();
    return new Server(url, bull, ioredis.Redis);
  }

  /**
   * A connection that comes back by itself. While it is down, the commands of a `patient` one wait, as BullMQ's
   * workers need; those of another fail at once.
   */
  async connect(patient: boolean): Promise<Redis> {
    const redis = new this.client(this.#url.href, {
      maxRetriesPerRequest: patient ? null : 0,
      enableOfflineQueue: patient,
      commandTimeout: patient ? undefined : 15_000,
      retryStrategy: () => 250,
    });
    this.#connections.push(redis);
    let fault = "no answer";
    await new Promise<void>((ready, fail) => {
      const giveUp = (): void => {
        const remedy = "Start it (`redis-server`), or check the address and the password.";
        fail(new GatespikeError("queue-unreachable", `cannot use Redis at ${this.name}: ${fault}. ${remedy}`));
      };
      const timer = setTimeout(giveUp, connectMs).unref();
      redis.on("error", (error) => {
        fault = codeOf(error) ?? messageOf(error).replace(/\.$/, "");
        if (/^(WRONGPASS|NOAUTH)/.test(fault)) giveUp();
      });
      redis.once("ready", () => ready(clearTimeout(timer)));
    });
    return redis;
  }

  close(): void {
    for (const redis of this.#connections.splice(0)) redis.disconnect();
  }
}
