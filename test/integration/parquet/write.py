"""Writes one table in many of the ways that Parquet is written, into the folder given."""

import datetime as dt
import sys
from decimal import Decimal

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = range(40)


def column(kind, value):
    return pa.array([None if row % 7 == 3 else value(row) for row in ROWS], kind)


moment = dt.datetime(2020, 1, 31, 12, 30, 15, 250000)
turn = pa.struct([("role", pa.string()), ("n", pa.int32())])
table = pa.table(
    {
        "id": pa.array([2**60 + row for row in ROWS]),
        "name": column(pa.string(), lambda row: f"é {row}"),
        "large": column(pa.large_string(), lambda row: "x" * row),
        "kind": column(pa.string(), lambda row: "cab"[row % 3]).dictionary_encode(),
        "small": column(pa.int8(), lambda row: row - 20),
        "unsigned": column(pa.uint64(), lambda row: 2**64 - 1 - row * 2**58),
        "single": column(pa.float32(), lambda row: row / 10 - 1),
        "double": column(pa.float64(), lambda row: row / 3),
        "price": column(pa.decimal128(9, 2), lambda row: Decimal(row - 5) * Decimal("1.10")),
        "ok": column(pa.bool_(), lambda row: row % 2 == 0),
        "day": column(pa.date32(), lambda row: dt.date(1960 + row, 2, 28)),
        "at": column(pa.timestamp("us", "Europe/Paris"), lambda row: moment + dt.timedelta(row)),
        "clock": column(pa.time64("us"), lambda row: dt.time(row % 24, 5)),
        "blob": column(pa.binary(), lambda row: bytes([255, row])),
        "tags": column(pa.list_(pa.string()), lambda row: ["a", None, "c"][: row % 4]),
        "turns": column(pa.list_(turn), lambda row: [{"role": "user", "n": row}, {"role": "bot", "n": None}, None]),
        "home": column(
            pa.struct([("city", pa.string()), ("zip", pa.int32())]), lambda row: {"city": "Oslo", "zip": row}
        ),
        "grid": column(pa.list_(pa.list_(pa.int64())), lambda row: [[row], [], None, [1, 2]]),
        "attrs": column(pa.map_(pa.string(), pa.int64()), lambda row: [("k", row)]),
    }
).replace_schema_metadata({"owner": "shop"})

small_pages = {"data_page_size": 1, "write_batch_size": 4, "row_group_size": 15}
deltas = {
    "id": "DELTA_BINARY_PACKED",
    "name": "DELTA_BYTE_ARRAY",
    "large": "DELTA_LENGTH_BYTE_ARRAY",
    "double": "BYTE_STREAM_SPLIT",
}
ways = {
    "snappy": {},
    "gzip": {"compression": "gzip", "write_page_index": True, "write_page_checksum": True, **small_pages},
    "zstd": {"compression": "zstd", "data_page_version": "2.0", **small_pages},
    "brotli": {"compression": "brotli", "use_deprecated_int96_timestamps": True, "store_decimal_as_integer": True},
    "deltas": {"compression": "none", "use_dictionary": False, "column_encoding": deltas, "version": "2.6"},
    "lz4": {"compression": "lz4"},
}
folder = sys.argv[1]
for name, options in ways.items():
    pq.write_table(table, f"{folder}/{name}.parquet", **options)
pl.from_arrow(table.drop(["attrs"])).write_parquet(f"{folder}/polars.parquet")
duckdb.sql("select * from 'TABLE'".replace("TABLE", f"{folder}/snappy.parquet")).write_parquet(
    f"{folder}/duckdb.parquet"
)
frame = pd.DataFrame(
    {
        "id": pd.array([1, None, 3], "Int64"),
        "kind": pd.Categorical(["low", "high", "low"], ["low", "unused", "high"], ordered=True),
        "at": pd.date_range("2020-01-01", periods=3, tz="Asia/Tokyo"),
    }
)
frame.to_parquet(f"{folder}/pandas.parquet")
