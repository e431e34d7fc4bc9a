// The address of a Postgres database. Its password is in no message and no URL that leaves this file.
import { SettingError } from "../../../base/errors.js";
import { variableIn } from "../../../config/corpus-schema.js";

/** What reaches a copy: the password is in `env` alone, so that it is on no command line. */
export interface Access {
  url: string;
  env: Record<string, string>;
}

/** The parameters of a URL that libpq also takes from the environment. */
const variables: Record<string, string> = {
  host: "PGHOST",
  port: "PGPORT",
  user: "PGUSER",
  sslmode: "PGSSLMODE",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslrootcert: "PGSSLROOTCERT",
};

const form = "postgres://user:password@host:port/database, with the password percent-encoded";

export const isPostgresUrl = (text: string): boolean => /^postgres(ql)?:\/\//.test(text);

/** The PG* variables that lead where a URL does. */
export function variablesOf(address: string): Record<string, string> {
  const url = new URL(address);
  const env: Record<string, string> = {
    PGHOST: decodeURIComponent(url.hostname).replace(/^\[|\]$/g, ""),
    PGPORT: url.port,
    PGUSER: decodeURIComponent(url.username),
    PGDATABASE: decodeURIComponent(url.pathname.slice(1)),
  };
  for (const [parameter, name] of Object.entries(variables))
    env[name] = url.searchParams.get(parameter) ?? env[name] ?? "";
  return Object.fromEntries(Object.entries(env).filter(([, value]) => value !== ""));
}

export class Address {
  /** Without its password. */
  readonly #url: URL;
  readonly #password: string | undefined;

  /** `written` is a URL, or `$NAME` for a variable that holds one. */
  constructor(
    readonly role: "source" | "scratch",
    written: string,
  ) {
    const name = variableIn(written);
    const text = (name === undefined ? written : process.env[name])?.trim();
    if (!text) throw this.fault(`the variable ${name} is not set. Set it to ${form}.`);
    // The text is not repeated: a password with "/" or "#" in it may have ended up in any part.
    const malformed = this.fault(`${name ? `${name} ` : ""}must be of the form ${form}.`);
    const url = URL.canParse(text) ? new URL(text) : undefined;
    if (!url || !isPostgresUrl(text) || url.hash || /@/.test(url.pathname)) throw malformed;
    try {
      this.#password = url.searchParams.get("password") || decodeURIComponent(url.password);
      variablesOf(url.href);
    } catch {
      throw malformed;
    }
    url.password = "";
    url.searchParams.delete("password");
    this.#url = url;
  }

  get password(): string | undefined {
    return this.#password || process.env.PGPASSWORD;
  }

  /** As it may be shown. */
  get name(): string {
    const { protocol, username, host, pathname } = this.#url;
    return `${protocol}//${username && `${username}@`}${host}${pathname}`;
  }

  /** Of this database, or of another on its server. */
  url(database?: string): string {
    const url = new URL(this.#url);
    if (database !== undefined) {
      url.pathname = `/${database}`;
      url.searchParams.delete("dbname");
    }
    return url.href;
  }

  fault(message: string, cause?: unknown): SettingError {
    return new SettingError(["postgres", this.role], message, { cause });
  }
}
