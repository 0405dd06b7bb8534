import csv
import io
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
import xlsxwriter

from langnghe.ingest.files import Mapping, Table, guess_mapping, open_table, read_reviews

VIETNAM = ZoneInfo("Asia/Ho_Chi_Minh")
NOW = datetime(2026, 1, 10, 12, tzinfo=VIETNAM)


@dataclass
class Result:
    table: Table
    mapping: Mapping
    reviews: list
    empty: int
    rejected: list
    zone: ZoneInfo

    def all(self, field):
        return [getattr(review, field) for review in self.reviews]

    @property
    def texts(self):
        return self.all("text")

    @property
    def times(self):
        """As a clock in the workspace's zone shows them."""
        return [
            seconds and f"{datetime.fromtimestamp(seconds, self.zone):%Y-%m-%d %H:%M:%S}"
            for seconds in self.all("posted_at")
        ]

    @property
    def roles(self):
        return {field: name for field, name in vars(self.mapping).items() if name}


@pytest.fixture
def save(tmp_path):
    """Saves bytes, text, rows or, for a workbook, rows by sheet name."""

    def save(content, name="reviews.csv", separator=","):
        path = tmp_path / name
        if isinstance(content, list) and name.endswith(".xlsx"):
            content = {"Sheet1": content}
        if isinstance(content, dict):
            options = {"default_date_format": "dd/mm/yyyy hh:mm", "strings_to_urls": False}
            with xlsxwriter.Workbook(path, options) as book:
                for title, rows in content.items():
                    sheet = book.add_worksheet(title)
                    for number, row in enumerate(rows):
                        sheet.write_row(number, 0, row)
            return path
        if isinstance(content, list):
            stream = io.StringIO()
            csv.writer(stream, delimiter=separator).writerows(content)
            content = stream.getvalue()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    """Reads a path, or anything that `save` takes, as an import with no options would."""

    def read(content, name="reviews.csv", *, sheet=None, zone=VIETNAM, **given):
        table = open_table(
            content if hasattr(content, "suffix") else save(content, name), sheet=sheet
        )
        mapping = guess_mapping(table, **given)
        batches = list(read_reviews(table, mapping, zone=zone, now=NOW))
        return Result(
            table,
            mapping,
            [review for batch in batches for review in batch.reviews],
            sum(batch.empty for batch in batches),
            [row for batch in batches for row in batch.rejected],
            zone,
        )

    return read
