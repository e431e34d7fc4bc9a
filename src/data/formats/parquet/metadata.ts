// Keeps the metadata that writers add to a footer in step with a change of columns.
import { messageOf } from "../../../base/errors.js";
import { unsupported } from "../faults.js";
import { type ColumnEdit, editedArrowSchema } from "./arrow-schema.js";
import type { ParquetFile } from "./file.js";
import { FILE, PAIR } from "./ids.js";
import type { Leaf } from "./schema.js";
import { type Struct, types } from "./thrift.js";

type Named = { name: string; field_name?: string };

const typeNames: Record<string, [spark: string, huggingFace: string]> = {
  BYTE_ARRAY: ["string", "string"],
  INT64: ["long", "int64"],
  DOUBLE: ["double", "float64"],
  BOOLEAN: ["boolean", "bool"],
};
const typeNameOf = ({ element }: Leaf): string[] => typeNames[element.type ?? ""] ?? [];

function editedNames<T extends Named>(
  columns: readonly T[],
  { dropped, renamed }: ColumnEdit,
): T[] {
  return columns.flatMap((column) => {
    const old = column.field_name ?? column.name;
    const name = renamed.get(old);
    if (dropped.has(old)) return [];
    return name === undefined
      ? column
      : { ...column, name, ...("field_name" in column && { field_name: name }) };
  });
}

/** The writers that keep their own list of columns as JSON, and how each list is kept true. */
const editors = new Map<string, (text: string, edit: ColumnEdit) => unknown>([
  [
    "pandas",
    (text, edit) => {
      const pandas = JSON.parse(text) as { columns: Named[]; index_columns: string[] };
      const indexes = pandas.index_columns.filter((name) => !edit.dropped.has(name));
      const index_columns = indexes.map((name) => edit.renamed.get(name) ?? name);
      return { ...pandas, columns: editedNames(pandas.columns, edit), index_columns };
    },
  ],
  [
    "org.apache.spark.sql.parquet.row.metadata",
    (text, edit) => {
      const spark = JSON.parse(text) as { fields: Named[] };
      const added = edit.added.map((leaf) => ({
        name: leaf.element.name,
        type: typeNameOf(leaf)[0],
        nullable: true,
        metadata: {},
      }));
      return { ...spark, fields: [...editedNames(spark.fields, edit), ...added] };
    },
  ],
  [
    "huggingface",
    (text, edit) => {
      const hub = JSON.parse(text) as { info: { features: Record<string, unknown> } };
      const old = Object.entries(hub.info.features).map(([name, feature]) => ({ name, feature }));
      const added = edit.added.map((leaf) => ({
        name: leaf.element.name,
        feature: { dtype: typeNameOf(leaf)[1], _type: "Value" },
      }));
      const features = Object.fromEntries(
        [...editedNames(old, edit), ...added].map(({ name, feature }) => [name, feature]),
      );
      return { ...hub, info: { ...hub.info, features } };
    },
  ],
]);

/** A reader that finds another list of columns here than in the schema would lose types, or fail. */
export function editedMetadata(file: ParquetFile, edit: ColumnEdit): Struct[] {
  const names = [...file.fields.keys()];
  const edited = (key: string, text: string): string => {
    if (key === "ARROW:schema") return editedArrowSchema(text, names, edit, edited);
    const editor = editors.get(key);
    if (editor) return JSON.stringify(editor(text, edit));
    const mentions = (name: string): boolean => text.includes(JSON.stringify(name));
    if ([...edit.dropped, ...edit.renamed.keys()].some(mentions) || names.every(mentions)) {
      throw new Error(`"${key}" names columns in a form that gatespike does not know`);
    }
    return text;
  };
  try {
    return file.footer.list(FILE.metadata).map((pair) => {
      const key = pair.text(PAIR.key) ?? "";
      const text = pair.text(PAIR.value) ?? "";
      const value = edited(key, text);
      return value === text ? pair : pair.with(PAIR.value, types.binary, value);
    });
  } catch (error) {
    throw unsupported(file.name, `its metadata cannot be kept true: ${messageOf(error)}`, {
      cause: error,
    });
  }
}
