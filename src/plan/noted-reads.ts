// Notes which parts of a corpus a corruptor reads beside its own.
import type { Target } from "../data/corruptor.js";
import type { Table } from "../data/table.js";

export function notingReads(target: Target, read: Set<string>): Target {
  const { corpus } = target;
  return {
    file: target.file,
    get table(): Table {
      return target.table;
    },
    corpus: {
      files: corpus.files,
      bytes(file) {
        read.add(file);
        return corpus.bytes(file);
      },
      async table(file, reading) {
        const table = await corpus.table(file, reading);
        for (const part of table.files) read.add(part);
        return table;
      },
    },
  };
}
