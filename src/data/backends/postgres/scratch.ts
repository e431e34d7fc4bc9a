// The scratch server: makes and marks a run's databases, and drops those and no others.
import { randomBytes } from "node:crypto";
import pLimit from "p-limit";
import { codeOf, messageOf } from "../../../base/errors.js";
import { identifier, literal } from "../sql/snapshot.js";
import { type Access, Address, variablesOf } from "./address.js";
import { Connection } from "./connection.js";

/** The mark is this limit on connections. Unlike a comment, it is set by the very statement that makes the database. */
const mark = 1_735_289_204;

const note = "A private copy that gatespike made, and will drop.";

/** The locale of a new database. */
export interface Locale {
  encoding: string;
  collate: string;
  ctype: string;
}

export class Scratch {
  /** Given to each database that is made from now on. A template does not hand them down. */
  defaults: Record<string, string> = {};
  #made = 0;
  #isClosed = false;
  /** A template cannot be copied while anyone is connected to it. */
  readonly inTurn = pLimit(1);

  private constructor(
    readonly address: Address,
    private readonly admin: Connection,
    /** Starts the name of each of its databases. As the name of a connection, it shows that the run is alive. */
    private readonly run: string,
  ) {}

  /** Connects, and drops what killed runs have left. */
  static async open(written: string): Promise<Scratch> {
    const address = new Address("scratch", written);
    const run = `gatespike_${randomBytes(8).toString("hex")}`;
    const scratch = new Scratch(address, await Connection.open(address, undefined, run), run);
    await scratch.#sweep(false);
    return scratch;
  }

  newName(): string {
    return `${this.run}_${this.#made++}`;
  }

  /** A new empty database. Where the server lacks the locale, it has the server's own. */
  async create(locale?: Locale): Promise<string> {
    const name = this.newName();
    const fresh = (options = ""): Promise<void> => this.#create(name, `template0 ${options}`);
    if (!locale) return fresh().then(() => name);
    const { encoding, collate, ctype } = locale;
    await fresh(
      `ENCODING ${literal(encoding)} LC_COLLATE ${literal(collate)} LC_CTYPE ${literal(ctype)}`,
    ).catch(() => fresh());
    return name;
  }

  /** Makes `name` anew, as a copy of another of its databases. */
  async clone(template: string, name: string): Promise<void> {
    await this.drop(name);
    await this.inTurn(() => this.#create(name, identifier(template)));
  }

  /** Hands a database over to the user: it gets another name, and loses its mark. */
  async release(name: string): Promise<string> {
    const kept = name.replace(/^gatespike/, "gatespike_kept");
    await this.disconnect(name);
    await this.admin.query(
      `ALTER DATABASE ${identifier(name)} RENAME TO ${identifier(kept)};
       ALTER DATABASE ${identifier(kept)} CONNECTION LIMIT -1;
       COMMENT ON DATABASE ${identifier(kept)} IS 'A spiked copy that gatespike was told to keep.'`,
    );
    return kept;
  }

  async drop(name: string): Promise<void> {
    if (!name.startsWith(`${this.run}_`)) throw new Error(`${name} is not of this run.`);
    await this.#drop(name);
  }

  async disconnect(name: string): Promise<void> {
    await this.admin.query(
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
       WHERE datname = $1 AND backend_type = 'client backend'`,
      [name],
    );
  }

  connect(name: string): Promise<Connection> {
    return Connection.open(this.address, name);
  }

  access(name: string): Access {
    const { host, port, user = "" } = this.admin.client;
    // In full, since the variables that completed it do not reach a validator.
    const url = new URL(this.address.url(name));
    if (host.startsWith("/") || url.hostname === "") {
      for (const [key, value] of Object.entries({ host, port, user }))
        url.searchParams.set(key, String(value));
    } else {
      url.port = String(port);
      url.username = encodeURIComponent(user);
    }
    const { password } = this.admin;
    return {
      url: url.href,
      env: { ...variablesOf(url.href), ...(password && { PGPASSWORD: password }) },
    };
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    await this.#sweep(true);
    await this.admin.close();
  }

  async #create(name: string, template: string): Promise<void> {
    const database = identifier(name);
    try {
      await this.admin.query(
        `CREATE DATABASE ${database} TEMPLATE ${template} CONNECTION LIMIT ${mark}`,
      );
    } catch (cause) {
      const { user = "" } = this.admin.client;
      const remedy =
        codeOf(cause) === "42501"
          ? `Give it the right: ALTER ROLE ${identifier(user)} CREATEDB`
          : "Name a server that can be written to, and that has room.";
      const fault = `cannot create a database at ${this.address.name}: ${messageOf(cause)}.`;
      throw this.address.fault(`${fault} ${remedy}`, cause);
    }
    // A search path is a list of names, which the server has quoted already.
    const settings = Object.entries(this.defaults).map(
      ([key, value]) =>
        `ALTER DATABASE ${database} SET ${key} = ${key === "search_path" ? listed(value) : literal(value)}`,
    );
    await this.admin.query(
      [
        `COMMENT ON DATABASE ${database} IS ${literal(note)}`,
        `REVOKE ALL ON DATABASE ${database} FROM PUBLIC`,
        ...settings,
      ].join(";"),
    );
  }

  async #drop(name: string): Promise<void> {
    await this.admin.query(`DROP DATABASE IF EXISTS ${identifier(name)} WITH (FORCE)`);
  }

  /** Drops this role's marked databases whose run has ended. One that will not go is left for the next run. */
  async #sweep(ownToo: boolean): Promise<void> {
    // A killed run's last statement may outlive it, and with it the name of its connection.
    const left = await this.admin
      .query(
        `SELECT datname FROM pg_database
         WHERE datname ~ '^gatespike_[0-9a-f]{16}_[0-9]+$' AND datconnlimit = ${mark}
           AND pg_get_userbyid(datdba) = current_user
           AND NOT EXISTS (SELECT FROM pg_stat_activity
             WHERE application_name = left(pg_database.datname, 26) AND NOT ($1 AND pid = pg_backend_pid()))`,
        [ownToo],
      )
      .catch(() => []);
    for (const [name] of left) await this.#drop(`${name}`).catch(() => {});
  }
}

/** A search path, with each of its names as a literal. */
function listed(path: string): string {
  const names = path.match(/"(?:[^"]|"")*"|[^\s,]+/g) ?? ['""'];
  const plain = (name: string): string =>
    name.startsWith('"') ? name.slice(1, -1).replaceAll('""', '"') : name.toLowerCase();
  return names.map((name) => literal(plain(name))).join(", ");
}
