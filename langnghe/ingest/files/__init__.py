"""Files of reviews in, reviews out, in three steps.

1. `open_table` reads a format (`delimited`, `json_files`, `workbook`, `parquet`) into a `Table`,
   and `layout` finds its header.
2. `guess_mapping` gives the columns their `roles`, from their `names` and their `profiles`.
3. `read_reviews` turns the rows into reviews, with `row_texts`, `dates` and `stars`.
"""

from langnghe.ingest.files.cells import tidy_text
from langnghe.ingest.files.details import detail_columns
from langnghe.ingest.files.findings import Findings, inspect_mapping
from langnghe.ingest.files.guessing import guess_mapping
from langnghe.ingest.files.limits import MAX_COMMENT_CHARS, MAX_FILE_BYTES
from langnghe.ingest.files.mapping import COLUMN_FIELDS, Mapping
from langnghe.ingest.files.opening import open_table, with_sheets_alike
from langnghe.ingest.files.reviews import Batch, Review, read_reviews
from langnghe.ingest.files.row_texts import rows_with_text
from langnghe.ingest.files.table import Reason, Table

__all__ = [
    "COLUMN_FIELDS",
    "MAX_COMMENT_CHARS",
    "MAX_FILE_BYTES",
    "Batch",
    "Findings",
    "Mapping",
    "Reason",
    "Review",
    "Table",
    "detail_columns",
    "guess_mapping",
    "inspect_mapping",
    "open_table",
    "read_reviews",
    "rows_with_text",
    "tidy_text",
    "with_sheets_alike",
]
