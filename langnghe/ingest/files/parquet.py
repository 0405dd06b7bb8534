"""Parquet files, a batch at a time."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from langnghe.ingest.files.decoding import unreadable
from langnghe.ingest.files.json_records import as_cell
from langnghe.ingest.files.limits import MAX_UNPACKED_BYTES
from langnghe.ingest.files.rows import RawRow, RawTable
from langnghe.ingest.files.workbook import too_large_unpacked


def open_parquet(path: Path, name: str) -> RawTable:
    def rows() -> Iterator[RawRow]:
        try:
            with pq.ParquetFile(path) as file:
                number = 1
                for batch in file.iter_batches(batch_size=1000):
                    table = _flat(pa.Table.from_batches([batch]))
                    columns = [map(as_cell, column.to_pylist()) for column in table.columns]
                    yield from enumerate(map(list, zip(*columns, strict=True)), number)
                    number += len(table)
        except (pa.ArrowException, OSError, OverflowError, ValueError):
            raise unreadable(name) from None

    try:
        with pq.ParquetFile(path) as file:
            about, columns = file.metadata, _flat(file.schema_arrow.empty_table()).column_names
    except (pa.ArrowException, OSError):
        raise unreadable(name) from None
    groups = map(about.row_group, range(about.num_row_groups))
    if any(group.total_byte_size > MAX_UNPACKED_BYTES for group in groups):
        raise too_large_unpacked(name)
    return RawTable("parquet", rows, about.num_rows, columns)


def _flat(table: pa.Table) -> pa.Table:
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return table
