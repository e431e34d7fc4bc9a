// The keys of records that are the values of an object, as the column `$key`.
import type { NewValue } from "../../change.js";
import { keyField } from "../../items/pattern.js";
import type { ValueType } from "../../table.js";
import { checkRow, unsupported } from "../faults.js";
import type { Patch } from "../patch.js";
import { type Owner, TreeColumn } from "./column.js";
import type { RecordKeys } from "./syntax.js";
import { shownValue, type Value } from "./value.js";

export class KeyColumn extends TreeColumn {
  constructor(
    private readonly owner: Owner,
    private readonly recordKeys: RecordKeys,
  ) {
    super(keyField, [keyField], owner);
  }

  override hasValue(row: number): boolean {
    return this.text(row) !== "";
  }

  override type(): ValueType {
    return "text";
  }

  override value(row: number): Value {
    checkRow(this.owner, row);
    return { type: "text", text: this.recordKeys.at(row).key };
  }

  override number(row: number): string | undefined {
    const text = this.text(row);
    return /^(0|-?[1-9]\d*)$/.test(text) ? text : undefined;
  }

  override cannotHold(row: number, value: NewValue): string | undefined {
    const { type } = this.resolved(row, value);
    return ["null", "list", "object"].includes(type) ? "a record's key must be text" : undefined;
  }

  rename(patch: Patch, row: number, value: NewValue): void {
    const reason = this.cannotHold(row, value);
    if (reason) throw unsupported(this.owner.name, reason);
    const { file } = this.owner.records.at(row).syntax;
    // Another record's key is copied as it is spelled: in YAML, 7 and "7" are two keys.
    const donor = "copyOf" in value && value.copyOf.field === keyField && value.copyOf.row;
    const original = donor ? this.recordKeys.at(donor) : undefined;
    const spelled = original
      ? file.slice(original.start, original.end)
      : this.recordKeys.spelled(row, shownValue(this.resolved(row, value)));
    const repeats = this.recordKeys.repeats?.(row) ?? [];
    for (const key of [this.recordKeys.at(row), ...repeats]) patch.replace(file, key, spelled);
  }
}
