// The seam between the engine and the place where data is kept. A back end implements it.
import type { CorpusConfig, Reading } from "../config/corpus-schema.js";
import type { Corpus } from "./backends/files/corpus.js";
import type { Change } from "./change.js";
import type { Target } from "./corruptor.js";
import type { Table } from "./table.js";

/** A folder of the user's, and the one that stands for it in a copy. */
export interface Move {
  from: string;
  to: string;
}

/** Where a validator finds a private copy. The engine passes it on, and does not look inside. */
export interface CopyLocation {
  /** What `{corpus}` stands for. */
  corpus: string;
  /** The folder that file names start from. */
  root: string;
  /** An empty folder outside the copy, emptied after each call. */
  scratch: string;
  /** The user's folders that the copy stands for, the corpus's own first. */
  moves?: readonly Move[];
  /** Of a copy on a server, without the password: what `{url}` stands for, and `{corpus}` too. */
  url?: string;
  /** The variables that lead to a copy on a server. */
  env?: Record<string, string>;
}

/** A private copy of a corpus. `Edit` is whatever its back end compiles changes into. */
export interface Sandbox<Edit = unknown> {
  readonly location: CopyLocation;
  /** Makes the copy the original with this edit, and nothing that an earlier call left. A database may throw Prevented. */
  apply(edit?: Edit): Promise<void>;
  /** Saves the copy as it is now in a folder, and gives what `{corpus}` would stand for there. */
  saveTo(folder: string): Promise<string>;
  /** The variables that a call by hand needs on a copy that was saved. */
  readonly savedVariables?: Readonly<Record<string, string>>;
  dispose(): Promise<void>;
}

/** The part of a corpus that a corruptor is pointed at. */
export interface OpenTarget<Edit = unknown> {
  /** What the corruptor may read. */
  target: Target;
  /** Absent for a file without records, such as an image that a corruptor deletes. */
  table: Table | undefined;
  /** The names of the parts that hold it. */
  files: readonly string[];
  /** Throws ConflictingChanges, or "unsupported-defect" where the data cannot hold a change. */
  compile(changes: Iterable<Change>): Edit;
  /** The edit that takes the whole target away. */
  removal(): Edit;
}

export interface TargetRequest {
  /** The name that the gate gives, if any. */
  name: string | undefined;
  /** The corruptor's own name for it, for when neither the gate nor the corpus settles it. */
  defaultName: string | undefined;
  reading: Reading;
  /** False for a corruptor that can work on a whole file without reading records. */
  needsRecords: boolean;
  /** False for a corruptor whose bytes are those of a gzipped file itself, and not of the text inside. */
  unpacks?: boolean;
  /** Chooses how to read each table that the corruptor is given. */
  choose?: (table: Table) => Table;
}

/** The user's accepted data, as it stood when it was opened. Nothing here writes to it. */
export interface Dataset<Edit = unknown> {
  readonly settings: CorpusConfig;
  /** The names of its parts, sorted. */
  readonly files: readonly string[];
  /** The user's own files, for what is about files by nature: a script's path, or an export. */
  readonly onDisk: Corpus;
  /** Over the names and contents of all its parts. */
  digest(): Promise<string>;
  /** Each part's name and digest. */
  digests(): Promise<[name: string, digest: string][]>;
  /** Of its databases' types, constraints and views. They are no contents, but they decide outcomes. */
  readonly schemaDigest?: string;
  /** The database files that it left as plain files, and why. */
  readonly unopened?: readonly { file: string; reason: string }[];
  /** The name of a table as a part. Undefined if `file`, or else the corpus, is not one database. */
  tablePart?(file: string | undefined, table: string): string | undefined;
  open(request: TargetRequest): Promise<OpenTarget<Edit>>;
  /** Whether a copy with this edit would differ from the original. */
  changesData(edit: Edit): boolean;
  /** An edit that changes nothing, but has these parts written in the way that a defect would. */
  controlEdit(files: Iterable<string>): Edit;
  /** `home` is a folder of its own that does not exist yet. */
  sandbox(home: string): Promise<Sandbox<Edit>>;
  /** Removes its snapshots, and ends its connections. */
  close?(): Promise<void>;
}
