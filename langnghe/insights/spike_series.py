"""The daily counts in which spikes are looked for."""

from datetime import date
from itertools import chain

import numpy as np
import pandas as pd

from db.analysis import figures, segments
from db.analysis.facts import NEGATIVE
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from db.engines.database import Connection


def of_issues(connection: Connection, named: dict[int, Issue]) -> pd.DataFrame:
    counted = figures.issues_by_brand_and_day(connection, named)
    rows = [(named[id].code, *rest) for id, *rest in counted]
    return pd.DataFrame(rows, columns=["issue", "brand", "day", "negative"])


def of_brands_and_products(connection: Connection) -> dict[bool, pd.DataFrame]:
    """With the noise left out (True) and left in (False)."""
    dated = Filters(since=date.min)
    rows = figures.of_comments(
        connection, dated, "segment_id", "sentiment", "day", summing="approximate"
    )
    columns = ["segment", "sentiment", "day", "total", "approximate"]
    # Straight into an array, as there can be a row for nearly every comment.
    numbers = np.fromiter(chain.from_iterable(rows), np.int64)
    cells = pd.DataFrame(numbers.reshape(-1, len(columns)), columns=columns)
    # Dates such as "một năm trước" pile up on one day, which would look like a crisis.
    cells["total"] -= cells["approximate"]
    cells["negative"] = cells["total"].where(cells["sentiment"] == NEGATIVE, 0)
    cells = cells[cells["total"] > 0].merge(_names(connection, "brand"))
    products = _names(connection, "product").query("product != ''")
    is_noise = cells["segment"].isin(segments.of_noise(connection))
    return {False: _series(cells, products), True: _series(cells[~is_noise], products)}


def _names(connection: Connection, kind: segments.Kind) -> pd.DataFrame:
    found = segments.names_by_segment(connection, kind).items()
    pairs = [(segment, name) for segment, names in found for name in names]
    return pd.DataFrame(pairs, columns=["segment", kind]).astype({"segment": int})


def _series(cells: pd.DataFrame, products: pd.DataFrame) -> pd.DataFrame:
    sums = ["negative", "total"]
    whole = cells.groupby(["brand", "day"], as_index=False)[sums].sum()
    parts = cells.merge(products).groupby(["brand", "product", "day"], as_index=False)[sums].sum()
    return pd.concat([whole.assign(product=None), parts], ignore_index=True)
