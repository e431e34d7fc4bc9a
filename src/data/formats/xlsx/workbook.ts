// The parts of a workbook that its sheets share: their list, the strings and the styles.
import { posix } from "node:path";
import { invalid } from "../faults.js";
import { broken, type Parts, unpack } from "./archive.js";
import { type DateStyle, dateStyleOf } from "./dates.js";
import { type Element, runText, walk } from "./xml.js";

export interface SheetEntry {
  name: string;
  part: string;
  isHidden: boolean;
}

interface Relation {
  id: string | undefined;
  /** The last word of its type, such as "worksheet". */
  kind: string;
  part: string;
}

export class Workbook {
  readonly parts: Parts;
  /** In the order of their tabs, without sheets that hold only a chart. */
  readonly sheets: SheetEntry[] = [];
  readonly strings: string[] = [];
  /** By the number in a cell's `s`. */
  readonly dateStyles: (DateStyle | undefined)[] = [];
  from1904 = false;

  constructor(
    readonly shownAs: string,
    bytes: Buffer,
  ) {
    this.parts = unpack(shownAs, bytes);
    if (this.parts.mimetype || this.parts["xl/workbook.bin"])
      throw invalid(
        shownAs,
        "it is an .ods or .xlsb workbook, and only .xlsx is read. Save it as .xlsx.",
      );
    const main = this.#relationsOf("").find(({ kind }) => kind === "officeDocument");
    if (!main) throw broken(shownAs, "it has no list of sheets");
    const relations = this.#relationsOf(main.part);
    this.#readSheets(main.part, relations);
    for (const { kind, part } of relations) {
      if (kind === "sharedStrings") this.#readStrings(part);
      if (kind === "styles") this.#readStyles(part);
    }
  }

  xml(part: string): string {
    const bytes = Object.hasOwn(this.parts, part) ? this.parts[part] : undefined;
    if (!bytes) throw broken(this.shownAs, `it lacks ${part}`);
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch (error) {
      throw broken(this.shownAs, `${part} is not UTF-8`, error);
    }
  }

  #walk(part: string, visit: (element: Element) => void): void {
    walk({ shownAs: this.shownAs, part }, this.xml(part), visit);
  }

  #relationsOf(part: string): Relation[] {
    const { dir, base } = posix.parse(part);
    const relations: Relation[] = [];
    this.#walk(posix.join(dir, "_rels", `${base}.rels`), ({ attributes: { Id, Type, Target } }) => {
      if (!Type || !Target) return;
      const target = posix.resolve("/", dir, Target).slice(1);
      relations.push({ id: Id, kind: posix.basename(Type), part: target });
    });
    return relations;
  }

  #readSheets(part: string, relations: readonly Relation[]): void {
    this.#walk(part, ({ name, attributes }) => {
      if (name === "workbookPr") this.from1904 ||= /^(1|true)$/.test(attributes.date1904 ?? "");
      if (name !== "sheet") return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1];
      const relation = relations.find((one) => one.id === id);
      if (relation?.kind !== "worksheet") return;
      const isHidden = (attributes.state ?? "visible") !== "visible";
      this.sheets.push({ name: attributes.name ?? "", part: relation.part, isHidden });
    });
    if (this.sheets.length === 0) throw broken(this.shownAs, "it has no sheet");
  }

  #readStrings(part: string): void {
    let text = "";
    this.#walk(part, (element) => {
      text += runText(element);
      if (element.name !== "si") return;
      this.strings.push(text);
      text = "";
    });
  }

  #readStyles(part: string): void {
    const codes = new Map<number, string | undefined>();
    this.#walk(part, ({ name, parent, attributes }) => {
      const id = Number(attributes.numFmtId);
      if (parent?.name === "numFmts") codes.set(id, attributes.formatCode);
      if (name === "xf" && parent?.name === "cellXfs")
        this.dateStyles.push(dateStyleOf(id, codes.get(id)));
    });
  }
}
