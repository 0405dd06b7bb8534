"""Parquet files, a batch at a time."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from langnghe.ingest.files.cells import as_cell
from langnghe.ingest.files.decoding import damage_explained, refuse_large_unpacked
from langnghe.ingest.files.table import Rows, Table

_DAMAGE = (pa.ArrowException, OSError, OverflowError, ValueError)


def open_parquet(path: Path, name: str) -> Table:
    def rows() -> Rows:
        with damage_explained(name, _DAMAGE), pq.ParquetFile(path) as file:
            number = 1
            for batch in file.iter_batches(batch_size=1000):
                table = _flat(pa.Table.from_batches([batch]))
                columns = [map(as_cell, column.to_pylist()) for column in table.columns]
                yield from enumerate(map(list, zip(*columns, strict=True)), number)
                number += len(table)

    with damage_explained(name, _DAMAGE), pq.ParquetFile(path) as file:
        about, columns = file.metadata, _flat(file.schema_arrow.empty_table()).column_names
    for group in range(about.num_row_groups):
        refuse_large_unpacked(about.row_group(group).total_byte_size, name)
    return Table(name, "parquet", rows, about.num_rows, columns)


def _flat(table: pa.Table) -> pa.Table:
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return table
