"""`write FOLDER` saves one table as several kinds of lake. `read FOLDER...` prints each one's records as JSON."""

import gzip
import json
import pathlib
import struct
import sys
import zlib

import pyarrow as pa
import pyarrow.dataset as ds

ROWS = [{"id": row, "name": f"é, {row}", "size": row * 7, "year": 2020 + row % 3} for row in range(1, 19)]


def checksums(data):
    sums = [struct.pack(">I", zlib.crc32(data[at : at + 512])) for at in range(0, len(data), 512)]
    return b"crc\0" + struct.pack(">i", 512) + b"".join(sums)


def write(root):
    table = pa.Table.from_pylist(ROWS)
    hive = {"partitioning": ["year"], "partitioning_flavor": "hive", "max_rows_per_file": 4, "max_rows_per_group": 2}
    lz4 = ds.ParquetFileFormat().make_write_options(compression="lz4")
    ds.write_dataset(table, root / "parquet", format="parquet", file_options=lz4, use_threads=False, **hive)
    ds.write_dataset(table, root / "csv", format="csv", use_threads=False, **hive)
    for part in list((root / "csv").rglob("*.csv")):
        part.with_suffix(".csv.gz").write_bytes(gzip.compress(part.read_bytes()))
        part.unlink()
    (root / "jsonl").mkdir()
    for number in range(3):
        with gzip.open(root / "jsonl" / f"part-{number}.json.gz", "wt") as file:
            file.writelines(json.dumps(row) + "\n" for row in ROWS[number * 6 : number * 6 + 6])
    for part in list(root.rglob("part-*")):
        part.with_name(f".{part.name}.crc").write_bytes(checksums(part.read_bytes()))
    for lake in root.iterdir():
        (lake / "_SUCCESS").touch()


def read(lake):
    parts = sorted(lake.rglob("part-*"))
    for part in parts:
        assert part.with_name(f".{part.name}.crc").read_bytes() == checksums(part.read_bytes()), part
    if parts[0].name.endswith(".json.gz"):
        return [json.loads(line) for part in parts for line in gzip.decompress(part.read_bytes()).splitlines()]
    kind = "parquet" if parts[0].suffix == ".parquet" else "csv"
    return ds.dataset(lake, format=kind, partitioning="hive").to_table().to_pylist()


action, *folders = sys.argv[1:]
if action == "write":
    write(pathlib.Path(folders[0]))
else:
    print(json.dumps([read(pathlib.Path(folder)) for folder in folders]))
