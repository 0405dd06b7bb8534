"""Works out the alerts from what is stored, and finds those that a set of filters covers."""

from dataclasses import replace
from datetime import date
from itertools import chain
from typing import TYPE_CHECKING

from db.analysis import alerts, figures, segments
from db.analysis.alerts import Alert
from db.analysis.facts import NEGATIVE
from db.analysis.filters import Filters
from db.engines.database import Connection
from db.reviews import comments
from langnghe.insights import phrases
from langnghe.insights.timeline import Period
from langnghe.workspace import Workspace

if TYPE_CHECKING:
    import pandas as pd

_PHRASES = 4
_USUAL_DAYS = 90


def bring_up_to_date(workspace: Workspace) -> bool:
    """False if they already were."""
    with workspace.db.read() as connection:
        revision = alerts.outdated_at(connection)
        if revision is None:
            return False
        counts = _daily_counts(connection)

    from langnghe.insights.spikes import find_spikes

    found = {
        skip: [_with_phrases(workspace, Alert(*spike, phrases=[])) for spike in find_spikes(daily)]
        for skip, daily in counts.items()
    }
    with workspace.db.write() as connection:
        alerts.replace_all(connection, revision, found)
    return True


def covered_by(workspace: Workspace, filters: Filters, dismissed_too: bool = False) -> list[Alert]:
    """Newest first. A source, a kept column or an import covers those that it has a part in."""
    with workspace.db.read() as connection:
        found = alerts.every(connection, filters.skip_noise)
        if not dismissed_too:
            found = alerts.unmarked(connection, found, "dismissed")

        narrower = {name: getattr(filters, name) for name in ("sources", "details", "imports")}

        def has_part_in(alert: Alert) -> bool:
            return bool(comments.count(connection, replace(behind(alert), **narrower)))

        return [
            alert
            for alert in found
            if (not filters.brands or alert.brand in filters.brands)
            and (not filters.products or alert.product in filters.products)
            and alert.last >= (filters.since or date.min)
            and alert.first <= (filters.until or date.max)
            and (not any(narrower.values()) or has_part_in(alert))
        ]


def behind(alert: Alert, skip_noise: bool = False) -> Filters:
    products = () if alert.product is None else (alert.product,)
    return Filters((alert.brand,), products, (), alert.first, alert.last, skip_noise, "negative")


def _daily_counts(connection: Connection) -> "dict[bool, pd.DataFrame]":
    """With the noise left out (True) and left in (False)."""
    import numpy as np
    import pandas as pd

    rows = figures.by_segment_and_day(connection, Filters(since=date.min))
    columns = ["segment", "sentiment", "day", "total", "approximate"]
    # Straight into an array, as there can be a row for nearly every comment.
    numbers = np.fromiter(chain.from_iterable(rows), np.int64)
    cells = pd.DataFrame(numbers.reshape(-1, len(columns)), columns=columns)
    # Dates such as "một năm trước" pile up on one day, which would look like a crisis.
    cells["total"] -= cells["approximate"]
    cells["negative"] = cells["total"].where(cells["sentiment"] == NEGATIVE, 0)

    def named(kind: segments.Kind) -> pd.DataFrame:
        found = segments.names_by_segment(connection, kind).items()
        pairs = [(segment, name) for segment, names in found for name in names]
        return pd.DataFrame(pairs, columns=["segment", kind]).astype({"segment": int})

    def summed(frame: pd.DataFrame, *keys: str) -> pd.DataFrame:
        return frame.groupby([*keys, "day"], as_index=False)[["negative", "total"]].sum()

    products = named("product").query("product != ''")

    def series(cells: pd.DataFrame) -> pd.DataFrame:
        listed = cells.merge(products)
        brands = summed(cells, "brand").assign(product=None)
        return pd.concat([brands, summed(listed, "brand", "product")], ignore_index=True)

    cells = cells[cells["total"] > 0].merge(named("brand"))
    is_noise = cells["segment"].isin(segments.of_noise(connection))
    return {False: series(cells), True: series(cells[~is_noise])}


def _with_phrases(workspace: Workspace, alert: Alert) -> Alert:
    period, during = Period(alert.first, alert.last), behind(alert)
    before = Filters(brands=during.brands).during(*period.before(_USUAL_DAYS))
    with workspace.db.read() as connection:
        usual_count = comments.count(connection, before)
    now = phrases.draw_sample(workspace, during, "negative", alert.negative)
    # Set against all the brand's usual comments, as a quiet brand has few usual complaints.
    usual = phrases.draw_sample(workspace, before, None, usual_count)
    found = phrases.beyond_chance(now, usual, _PHRASES) or phrases.commonest(now, _PHRASES)
    return alert._replace(phrases=[each.phrase for each in found])
