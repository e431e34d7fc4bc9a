// Tells an accident of the runtime, such as a KeyError, from a complaint that a check raised on purpose.

/** An exception, as a test runner or an interpreter printed it. */
export interface Thrown {
  /** Its class, perhaps with a module before it. Absent for a bare assertion or a thrown text. */
  name?: string;
  message: string;
  /** The line of code that raised it, where Python's traceback shows one. */
  statement?: string;
  /** The innermost frame: a file, or a built-in function. */
  origin?: string;
}

const names = (list: string): RegExp => new RegExp(`^(?:${list.trim().replace(/\s+/g, "|")})$`);

/** What a runtime or a reader of data raises by itself. Any other class is somebody's complaint. */
const runtimeClass = names(`
  NameError UnboundLocalError KeyError IndexError LookupError AttributeError ZeroDivisionError
  OverflowError FloatingPointError RecursionError MemoryError StopIteration NotImplementedError
  ImportError ModuleNotFoundError IndentationError TabError SystemError KeyboardInterrupt
  OSError IOError EOFError FileNotFoundError FileExistsError IsADirectoryError NotADirectoryError
  PermissionError TimeoutError BrokenPipeError Connection\\w*Error Unicode\\w*Error
  JSONDecodeError TOMLDecodeError ScannerError ParserError EmptyDataError IntCastingNaNError
  DateParseError InvalidOperation OperationalError ProgrammingError ColumnNotFoundError ComputeError
  UFuncTypeError _?UFuncNoLoopError BinderException CatalogException ConversionException ArrowInvalid
  YAMLException YAMLParseError ReferenceError`);

/** Classes that checks raise as often as the runtime does. */
const sharedClass = names("TypeError ValueError RuntimeError RangeError SyntaxError URIError");

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"));

/** The words of V8 and of CPython for those classes. JUnit from JavaScript shows no code to go by. */
const runtimeWords = anyOf(
  /^Cannot (?:read|set|destructure|convert|mix BigInt|use 'in'|assign to|create property|access)/,
  /^Cannot (?:add|define|redefine|delete) property|^Cannot use import statement/,
  /is not (?:a function|a constructor|(?:async )?iterable|an entry object|valid JSON)/,
  /^Invalid (?:time value|URL|(?:typed )?array length|string length|count value|code point)/,
  /^Invalid (?:regular expression|or unexpected token|language tag|time zone|value used)/,
  /^(?:Assignment to constant|Reduce of empty array|Converting circular|Maximum call stack)/,
  /^(?:Right-hand side of|Do not know how to serialize|Spread syntax requires|Class constructor)/,
  /^(?:URI malformed|Division by zero|fetch failed|Offset is outside|The requested module)/,
  /^Unexpected (?:token|end of|identifier|number|string|non-whitespace)| JSON at position /,
  /called on (?:null or undefined|incompatible receiver|non-object)|\(\) \w* ?argument must be/,
  /cannot be converted to a BigInt|^The "\w+" argument must be|^missing \) after/,
  /^(?:invalid literal for|could not convert|cannot convert float|unsupported operand|bad operand)/,
  /^(?:can only concatenate|can't multiply|unhashable type|cannot unpack|invalid syntax)/,
  /^(?:math domain error|time data |Invalid isoformat|day is out of range|expected string or bytes)/,
  /object is not (?:subscriptable|callable)|has no len\(\)|not supported between instances/,
  /values to unpack|indices must be integers|arg is an empty sequence|is not in list$/,
  /required positional argument|unexpected keyword argument|changed size during iteration/,
);

/** Faults of the system, of loading and of the runner's clock, which come as a plain Error. */
const systemWords = anyOf(
  /^E(?:NOENT|ACCES|PERM|ISDIR|NOTDIR|EXIST|MFILE|NOSPC|PIPE|ROFS):/,
  /^(?:connect|getaddrinfo|listen|read|spawn(?:Sync)? \S+) E[A-Z_]{4,}/,
  /^(?:Cannot find (?:module|package)|Failed to (?:load url|resolve import|parse JSON))/,
  /^(?:Test|Hook|test) timed out (?:in|after) \d|^Timeout of \d+ms exceeded|^Timeout \(?>\d/,
  /^(?:thrown: ")?Exceeded timeout of \d/,
);

const installed = /[\\/](?:site|dist)-packages[\\/]|[\\/]lib[\\/]python\d[\d.]*[\\/]|^<frozen /i;
const builtIn = /\((?:<anonymous>|node:.*)\)$|^node:/;

/** The last words of a shell, or of a runtime whose stacks are not read. */
const fatalWords = anyOf(
  /: (?:command not found|unbound variable|parameter not set)$|^\S+: \d+: \S+: not found$/,
  /(?:line \d+|sh: \d+): (?:.*: )?(?:[Ss]yntax error|integer expression expected|Illegal number)/,
  /^[\w./-]+: .*No such file or directory|^(?:Segmentation fault|Killed|Aborted)(?: \(|$)/,
  /^(?:panic: runtime error|FATAL ERROR: .*heap|Fatal Python error|PHP Fatal error)/,
  /^Exception in thread .*(?:NullPointer|NumberFormat|IndexOutOfBounds|ClassCast)Exception/,
  /:in .*\((?:NoMethod|Name|Key|ZeroDivision)Error\)$|^jq: (?:parse error|error .*Cannot index)/,
);

/** Whether a line with no stack around it tells of an accident. */
export function isAccidentLine(line: string): boolean {
  return fatalWords.test(line);
}

export function shortName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

/** Whether the line raises this very class. `raise ValueError(row["id"])` can still end in a KeyError. */
function raises(statement: string, name: string): boolean {
  return new RegExp(`(?:^|[:;]\\s*)raise\\s+(?:\\w+\\.)*${name}\\b`).test(statement.trim());
}

export function isAccidental({ name: fullName, message, statement, origin = "" }: Thrown): boolean {
  const name = shortName(fullName ?? "Error");
  if (["Error", "Failed"].includes(name)) return systemWords.test(message);
  if (!runtimeClass.test(name) && !sharedClass.test(name)) return false;
  // pandas raises its KeyError on purpose too, but that says nothing about the check.
  if (installed.test(origin) || builtIn.test(origin)) return true;
  const isRaisedAgain = statement !== undefined && /^\s*raise(?:\s+[a-z_]\w*)?\s*$/.test(statement);
  if (statement !== undefined && !isRaisedAgain) return !raises(statement, name);
  return runtimeClass.test(name) || runtimeWords.test(message);
}
