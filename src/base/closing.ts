// What must be closed when a command ends, however it ends: a database's connections, and its copies.

export interface Closable {
  close?(): Promise<void>;
}

const unclosed = new Set<Closable>();

export function closedAtEnd<Thing extends Closable>(thing: Thing): Thing {
  if (thing.close) unclosed.add(thing);
  return thing;
}

export async function closeNow(thing: Closable): Promise<void> {
  unclosed.delete(thing);
  await thing.close?.();
}

export async function closeAll(): Promise<void> {
  await Promise.all([...unclosed].map(closeNow));
}
