// Steps through YAML text for the quick reader.

export const toLineEnd = /.*/y;

/** A place in YAML text that has no tabs, no lone CRs and no control characters. */
export class Cursor {
  protected at = 0;

  constructor(protected readonly text: string) {}

  protected take(token: RegExp): boolean {
    token.lastIndex = this.at;
    if (!token.test(this.text)) return false;
    this.at = token.lastIndex;
    return true;
  }

  protected skipTrivia(): void {
    for (let next = this.peek(0); ; next = this.peek(0)) {
      if (next === "#" && this.peek(-1) <= " ") this.take(toLineEnd);
      else if (next <= " " && this.at < this.text.length) this.at++;
      else return;
    }
  }

  /** Moves to the end of the line, if only spaces and a comment lie before it. */
  protected endsLine(): boolean {
    let ahead = 0;
    while (this.peek(ahead) === " ") ahead++;
    if (this.peek(ahead) > " " && (ahead === 0 || this.peek(ahead) !== "#")) return false;
    return this.peek(0) !== " " || this.take(toLineEnd);
  }

  protected peek(ahead: number): string {
    const at = this.at + ahead;
    return at >= 0 && at < this.text.length ? (this.text[at] as string) : "\n";
  }

  protected sees(character: string): boolean {
    return this.peek(0) === character;
  }

  protected seesMark(mark: string): boolean {
    return this.sees(mark) && this.peek(1) <= " ";
  }

  /** -1 at the end of the text. */
  protected column(): number {
    if (this.at === this.text.length) return -1;
    let start = this.at;
    while (start > 0 && this.text[start - 1] !== "\n") start--;
    return this.at - start;
  }
}
