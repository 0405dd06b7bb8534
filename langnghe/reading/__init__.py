"""Files of reviews in, reviews out: open a table, choose its columns, read it in batches."""

from langnghe.reading.accounting import Rejected, rows_with_text
from langnghe.reading.findings import Findings, inspect_mapping
from langnghe.reading.guessing import guess_mapping
from langnghe.reading.limits import MAX_COMMENT_CHARS, MAX_FILE_BYTES
from langnghe.reading.mapping import COLUMN_FIELDS, Mapping
from langnghe.reading.opening import open_table, with_sheets_alike
from langnghe.reading.reviews import Batch, Review, read_reviews
from langnghe.reading.rows import Reason
from langnghe.reading.table import Table
from langnghe.reading.texts import tidy_text

__all__ = [
    "COLUMN_FIELDS",
    "MAX_COMMENT_CHARS",
    "MAX_FILE_BYTES",
    "Batch",
    "Findings",
    "Mapping",
    "Reason",
    "Rejected",
    "Review",
    "Table",
    "guess_mapping",
    "inspect_mapping",
    "open_table",
    "read_reviews",
    "rows_with_text",
    "tidy_text",
    "with_sheets_alike",
]
