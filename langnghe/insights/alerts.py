"""Works out the alerts from what is stored, and finds those that a set of filters covers."""

from collections import Counter
from dataclasses import replace
from datetime import date

from db.analysis import alerts
from db.analysis import issues as stored_issues
from db.analysis.alerts import Alert
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from db.engines.database import Connection
from db.reviews import comments
from langnghe.insights import issues, quotes
from langnghe.insights.timeline import Period
from langnghe.workspace import Workspace

_PHRASES, _ISSUES = 4, 3
_LEAST_SURPLUS, _PART_OF_FIRST = 2, 0.25
_USUAL_DAYS = 90


def bring_up_to_date(workspace: Workspace) -> bool:
    """False if they already were."""
    with workspace.db.read() as connection:
        revision = alerts.outdated_at(connection)
        if revision is None:
            return False
        found = _find(connection)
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


def _find(connection: Connection) -> dict[bool, list[Alert]]:
    """With the noise left out (True) and left in (False)."""
    # Late, as they bring pandas and SciPy, which a list of stored alerts does not need.
    from langnghe.insights import spike_series
    from langnghe.insights.spikes import find_issue_spikes, find_spikes

    counts = spike_series.of_brands_and_products(connection)
    named = stored_issues.named_complaints(connection)
    by_code = {issue.code: issue for issue in named.values()}
    of_issues = [
        _with_phrases(connection, alert, [by_code[code] for code, _ in alert.issues])
        for alert in find_issue_spikes(counts[True], spike_series.of_issues(connection, named))
    ]
    found = {}
    for skip_noise, daily in counts.items():
        totals = [_with_issues(connection, alert, named) for alert in find_spikes(daily)]
        untold = [one for one in of_issues if not any(_tells_of(total, one) for total in totals)]
        found[skip_noise] = totals + untold
    return found


def _tells_of(total: Alert, one_issue: Alert) -> bool:
    return (
        total.brand == one_issue.brand
        and total.first <= one_issue.last
        and one_issue.first <= total.last
        and (total.product is None or one_issue.issue in dict(total.issues))
    )


def _with_issues(connection: Connection, alert: Alert, named: dict[int, Issue]) -> Alert:
    """Adds the issues with most complaints beyond their usual part of the expected number."""
    before = Filters((alert.brand,)).during(*Period(alert.first, alert.last).before(_USUAL_DAYS))
    now = issues.count(connection, behind(alert).shared(), named)
    usual = issues.count(connection, before, now)
    scale = alert.expected / max(comments.count(connection, replace(before, label="negative")), 1)
    written = {id: found.written.negative for id, found in now.items()}
    surplus = {
        id: written[id] - scale * usual.get(id, issues.Count()).written.negative for id in now
    }
    ranked = sorted(now, key=lambda id: (-surplus[id], id))
    grown = [id for id in ranked if surplus[id] >= _LEAST_SURPLUS]
    foremost = [id for id in grown[:_ISSUES] if surplus[id] >= _PART_OF_FIRST * surplus[grown[0]]]
    commonest = [id for id, count in Counter(written).most_common() if count > 1]
    alert = alert._replace(issues=[(named[id].code, written[id]) for id in foremost])
    return _with_phrases(connection, alert, [named[id] for id in grown or commonest][:_PHRASES])


def _with_phrases(connection: Connection, alert: Alert, about: list[Issue]) -> Alert:
    """The most typical remark on each. Never a copy, where one text would outvote customers."""
    said = quotes.of_issues(connection, behind(alert, skip_noise=True), about, 1)
    return alert._replace(phrases=[quote.remark for its_own in said for quote in its_own])
