// Connections to Redis, through optional packages.
import type { Cluster, Redis, RedisOptions } from "ioredis";
import { codeOf, GatespikeError, messageOf } from "../../base/errors.js";

export type Bull = typeof import("bullmq");

export type Connection = Redis | Cluster;
type Clients = { Redis: typeof Redis; Cluster: typeof Cluster };

const connectMs = 5000;
const retryMs = 250;

/** The replies that waiting will not change. A restart, a failover or a full server give others. */
const lasting =
  /^(CROSSSLOT|NOPERM|NOAUTH|WRONGPASS|WRONGTYPE|READONLY|ERR(?! max number of clients))\b/;

async function loadPackages(): Promise<[Bull, Clients]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND") throw error;
    const remedy = "Install them beside gatespike: npm install bullmq@6 ioredis@5";
    throw new GatespikeError("missing-package", `--queue needs BullMQ and ioredis. ${remedy}`, {
      cause: error,
    });
  }
}

function isAddress({ protocol, username, password, hostname, pathname, hash }: URL): boolean {
  try {
    // ioredis decodes these, and a bare "%" would end in its own error.
    decodeURIComponent(`${username}:${password}`);
  } catch {
    return false;
  }
  return /^rediss?:$/.test(protocol) && hostname !== "" && /^(\/\d*)?$/.test(pathname) && !hash;
}

/** A Redis server. Its password is in no property and no message. */
export class Server {
  /** The address, as it may be shown. */
  readonly name: string;
  readonly #url: URL;
  readonly #connections: Connection[] = [];

  private constructor(
    url: URL,
    readonly bull: Bull,
    private readonly clients: Clients,
  ) {
    this.#url = url;
    this.name = `${url.protocol}//${url.host}${url.pathname}`;
  }

  static async at(address: string): Promise<Server> {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    // The address is not repeated: a password with "/" or "#" in it may have ended up in any part.
    if (!url || !isAddress(url)) {
      const form =
        "redis://[user:password@]host[:port][/database], with the password percent-encoded";
      throw new GatespikeError("invalid-argument", `--queue needs an address of the form ${form}.`);
    }
    const password = process.env.GATESPIKE_QUEUE_PASSWORD;
    if (password) url.password = encodeURIComponent(password);
    // Validators inherit the environment, and what they print is kept.
    delete process.env.GATESPIKE_QUEUE_PASSWORD;
    const [bull, ioredis] = await loadPackages();
    return new Server(url, bull, ioredis);
  }

  /**
   * A connection that comes back by itself. While it is down, the commands of a `patient` one wait, as BullMQ's
   * workers need; those of another fail at once.
   */
  async connect(patient: boolean): Promise<Connection> {
    const options: RedisOptions = {
      maxRetriesPerRequest: patient ? null : 0,
      enableOfflineQueue: patient,
      commandTimeout: patient ? undefined : 15_000,
      retryStrategy: () => retryMs,
    };
    const node = await this.#ready(new this.clients.Redis(this.#url.href, options));
    // A user who may not ask is taken to have one server.
    const about = await node.info("cluster").catch(() => "");
    if (!about.includes("cluster_enabled:1")) return node;

    node.disconnect();
    const { host, port, username, password, tls } = node.options;
    const { maxRetriesPerRequest, commandTimeout } = options;
    return this.#ready(
      new this.clients.Cluster([{ host, port }], {
        redisOptions: { username, password, tls, maxRetriesPerRequest, commandTimeout },
        enableOfflineQueue: patient,
        clusterRetryStrategy: () => retryMs,
        // A certificate is for the host's name, and not for its address.
        dnsLookup: (name, found) => found(null, name),
      }),
    );
  }

  /** The error to stop with, if this one will not heal. */
  lastingFault(error: unknown): GatespikeError | undefined {
    const reply = messageOf(error).replace(/\.$/, "");
    if (!lasting.test(reply)) return undefined;
    const remedy =
      "Give the address of a primary, and a user who may run scripts on the keys gatespike:* and bull:*.";
    return new GatespikeError(
      "queue-unreachable",
      `Redis at ${this.name} refuses the queue: ${reply}. ${remedy}`,
      { cause: error },
    );
  }

  close(): void {
    for (const redis of this.#connections.splice(0)) redis.disconnect();
  }

  async #ready<T extends Connection>(redis: T): Promise<T> {
    this.#connections.push(redis);
    let fault = "no answer";
    let cause: unknown;
    await new Promise<void>((ready, fail) => {
      const giveUp = (): void => {
        const remedy = "Start it (`redis-server`), or check the address and the password.";
        fail(
          new GatespikeError(
            "queue-unreachable",
            `cannot use Redis at ${this.name}: ${fault}. ${remedy}`,
            { cause },
          ),
        );
      };
      const timer = setTimeout(giveUp, connectMs).unref();
      (redis as Connection).on("error", (error: unknown) => {
        cause = error;
        fault = codeOf(error) ?? messageOf(error).replace(/\.$/, "");
        if (/^(WRONGPASS|NOAUTH)/.test(fault)) giveUp();
      });
      redis.once("ready", () => {
        clearTimeout(timer);
        ready();
      });
    });
    return redis;
  }
}
