// The variables of the environment that could lead a validator to a Postgres source.
import { type CorpusConfig, variableIn } from "../../../config/corpus-schema.js";

/** A URL's host, port and database, as they are written in it. */
function placeOf(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { host, pathname } = new URL(address);
  return host && pathname.length > 1 ? host + pathname : undefined;
}

function addressIn(written: string): string | undefined {
  const name = variableIn(written);
  return name === undefined ? written : process.env[name];
}

/** Those that the settings name, every PG* variable, and any other that holds a source's address. */
export function hiddenVariables(corpora: readonly CorpusConfig[]): string[] {
  const servers = corpora.flatMap(({ postgres }) => postgres ?? []);
  if (servers.length === 0) return [];
  const named = servers.flatMap(({ source, scratch }) => [source, scratch].map(variableIn));
  const addresses = servers
    .map(({ source }) => addressIn(source))
    .flatMap((address) => (address ? [placeOf(address.trim()) ?? address] : []));
  const leadsThere = (value = ""): boolean => addresses.some((one) => value.includes(one));
  return Object.keys(process.env).filter(
    (name) => name.startsWith("PG") || named.includes(name) || leadsThere(process.env[name]),
  );
}
