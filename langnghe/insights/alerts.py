"""Works out the alerts from what is stored, and finds those that a set of filters covers."""

from dataclasses import replace
from datetime import date
from itertools import chain
from typing import TYPE_CHECKING

from db.analysis import alerts, figures, issue_figures, segments
from db.analysis import issues as stored_issues
from db.analysis.alerts import Alert
from db.analysis.facts import NEGATIVE
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from db.engines.database import Connection
from db.reviews import comments
from langnghe.insights import issues, phrases
from langnghe.insights.timeline import Period
from langnghe.workspace import Workspace

if TYPE_CHECKING:
    import pandas as pd

_PHRASES, _ISSUES = 4, 3
_LEAST_SURPLUS, _PART_OF_FIRST = 2, 0.25
_USUAL_DAYS = 90


def bring_up_to_date(workspace: Workspace) -> bool:
    """False if they already were."""
    with workspace.db.read() as connection:
        revision = alerts.outdated_at(connection)
        if revision is None:
            return False
        counts, by_issue = _daily_counts(connection), _daily_issues(connection)

    from langnghe.insights.spikes import find_issue_spikes, find_spikes

    of_issues = [
        _with_phrases(workspace, Alert(*spike, [], [(code, spike.negative)], code))
        for code, spike in find_issue_spikes(counts[True], by_issue)
    ]
    found = {}
    for skip, daily in counts.items():
        bare = (Alert(*spike, phrases=[], issues=[]) for spike in find_spikes(daily))
        totals = [_with_phrases(workspace, _with_issues(workspace, alert)) for alert in bare]
        found[skip] = totals + [a for a in of_issues if not any(_tells_of(t, a) for t in totals)]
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
    during = Filters((alert.brand,), products, (), alert.first, alert.last)
    if alert.issue:
        return replace(during, skip_noise=True, issue=alert.issue)
    return replace(during, skip_noise=skip_noise, label="negative")


def issues_of(workspace: Workspace, alert: Alert) -> list[tuple[Issue, int]]:
    """Each with its comments, the one that grew most first."""
    with workspace.db.read() as connection:
        found = [(stored_issues.get(connection, code), count) for code, count in alert.issues]
    return [(issue, count) for issue, count in found if issue]


def _tells_of(total: Alert, one_issue: Alert) -> bool:
    return (
        total.brand == one_issue.brand
        and total.first <= one_issue.last
        and one_issue.first <= total.last
        and (total.product is None or one_issue.issue in dict(total.issues))
    )


def _daily_issues(connection: Connection) -> "pd.DataFrame":
    import pandas as pd

    named = issues.named_complaints(connection)
    rows = [
        (named[id].code, *rest) for id, *rest in issue_figures.by_brand_and_day(connection, named)
    ]
    return pd.DataFrame(rows, columns=["issue", "brand", "day", "negative"])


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


def _before(alert: Alert) -> Filters:
    return Filters((alert.brand,)).during(*Period(alert.first, alert.last).before(_USUAL_DAYS))


def _with_issues(workspace: Workspace, alert: Alert) -> Alert:
    """Those with most complaints beyond their usual part of the expected number."""
    with workspace.db.read() as connection:
        named = issues.named_complaints(connection)
        now = issues.count(connection, behind(alert).shared(), named)
        usual = issues.count(connection, _before(alert), now)
        usual_total = comments.count(connection, replace(_before(alert), label="negative"))
    scale = alert.expected / max(usual_total, 1)
    written = {id: found.written.negative for id, found in now.items()}
    surplus = {
        id: written[id] - scale * usual.get(id, issues.Count()).written.negative for id in now
    }
    least = max(_LEAST_SURPLUS, _PART_OF_FIRST * max(surplus.values(), default=0))
    ranked = sorted((id for id in now if surplus[id] >= least), key=lambda id: (-surplus[id], id))
    return alert._replace(issues=[(named[id].code, written[id]) for id in ranked[:_ISSUES]])


def _with_phrases(workspace: Workspace, alert: Alert) -> Alert:
    with workspace.db.read() as connection:
        usual_count = comments.count(connection, _before(alert))
    now = phrases.draw_sample(workspace, behind(alert), alert.negative)
    # Set against all the brand's usual comments, as a quiet brand has few usual complaints.
    usual = phrases.draw_sample(workspace, _before(alert), usual_count)
    found = phrases.beyond_chance(now, usual, _PHRASES) or phrases.commonest(now, _PHRASES)
    return alert._replace(phrases=found)
