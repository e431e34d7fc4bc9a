// Remembers what was worked out for each row of a small table, which a thousand gates may all ask about.

/** Past this many cells, few gates meet at a row. */
const mostCells = 100_000;

/** For all tables together, since a corpus may have thousands of small ones. It comes to some 30 MB. */
const mostAnswers = 500_000;

const held: unknown[][] = [];
let room = mostAnswers;

export function isSmall(rows: number, fields: number): boolean {
  return rows * fields <= mostCells;
}

/** Gives an empty list this length. When there is no room for that, all that was remembered goes. */
function makeRoom(answers: unknown[], length: number): void {
  if (length > room) {
    for (const list of held.splice(0)) list.length = 0;
    room = mostAnswers;
  }
  room -= length;
  answers.length = length;
  held.push(answers);
}

/** `work`, done once for each row while there is room. An answer of undefined is not kept. */
export function perRow<T>(rows: number, work: (row: number) => T): (row: number) => T {
  const answers: (T | undefined)[] = [];
  return (row) => {
    const known = answers[row];
    if (known !== undefined) return known;
    const answer = work(row);
    if (answers.length === 0) makeRoom(answers, rows + 1);
    answers[row] = answer;
    return answer;
  };
}
