"""Holds edited Parquet files against what their changes mean. Reads cases as JSON, and prints each fault."""

import json
import sys
import traceback

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq


def steps(field):
    return [int(key) if key.isdigit() else key for key in field.split(".")]


def value_of(change, table):
    value = change["value"]
    if "copyOf" in value:
        return table.to_pylist()[value["copyOf"]["row"] - 1][value["copyOf"]["field"]]
    if "json" in value:
        return value["json"]
    kind = table.schema.field(change["field"]).type if change["field"] in table.column_names else pa.string()
    text = value.get("text", value.get("number"))
    return text if pa.types.is_dictionary(kind) else pa.scalar(text).cast(kind).as_py()


def expected(table, changes):
    rows, old, fields = table.to_pylist(), table.to_pylist(), list(table.schema)
    for change in changes:
        kind, row, field = change["kind"], change.get("row", 0) - 1, change.get("field")
        if kind == "set":
            *above, last = steps(field)
            holder = rows[row]
            for key in above:
                holder = holder[key]
            holder[last] = value_of(change, table)
        elif kind == "drop-record":
            rows[row] = None
        elif kind == "drop-all-records":
            rows = []
        elif kind == "append-record":
            rows.append(old[row])
        elif kind == "swap-records":
            rows[row], rows[change["other"] - 1] = old[change["other"] - 1], old[row]
        elif kind == "add-column":
            value = value_of(change, table)
            rows = [{**record, field: value} for record in rows]
            fields.append(pa.field(field, pa.scalar(value).type))
        else:
            to = change.get("to")
            rows = [{to if key == field else key: cell for key, cell in r.items() if to or key != field} for r in rows]
            fields = [each.with_name(to) if each.name == field else each for each in fields if to or each.name != field]
    return [record for record in rows if record is not None], pa.schema(fields)


def check_statistics(file):
    for index in range(file.num_row_groups):
        group, table = file.metadata.row_group(index), file.read_row_group(index)
        for chunk in map(group.column, range(group.num_columns)):
            stats, name = chunk.statistics, chunk.path_in_schema
            if stats is None or name not in table.column_names:
                continue
            assert stats.null_count == table[name].null_count, name
            if stats.has_min_max and not pa.types.is_dictionary(table[name].type):
                bounds = pc.min_max(table[name]).as_py()
                assert (stats.min, stats.max) == (bounds["min"], bounds["max"]), name


def check(case):
    before, file = pq.read_table(case["before"]), pq.ParquetFile(case["after"], page_checksum_verification=True)
    after = file.read()
    after.validate(full=True)
    rows, schema = expected(before, case["changes"])
    assert after.schema.equals(schema), after.schema
    assert after.to_pylist() == rows
    if after.column_names == before.column_names:
        assert file.metadata.metadata == pq.read_metadata(case["before"]).metadata
    check_statistics(file)
    assert pl.read_parquet(case["after"]).shape == after.shape
    assert duckdb.read_parquet(case["after"]).to_arrow_table().shape == after.shape
    if before.schema.pandas_metadata:
        renamed = {change["field"]: change["to"] for change in case["changes"] if "to" in change}
        old, new = before.to_pandas().rename(columns=renamed).dtypes, after.to_pandas().dtypes
        assert not rows or all(new[name] == kind for name, kind in old.items() if name in new), new


for each in json.load(sys.stdin):
    try:
        check(each)
    except Exception:
        print(each, traceback.format_exc()[-600:])
