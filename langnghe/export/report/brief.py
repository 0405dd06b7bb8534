"""The report's first page: the verdict, what costs most, what is new and who is waiting."""

from db.analysis.alerts import Alert
from db.reviews import paging
from langnghe.export.report import cells
from langnghe.export.report.outline import Point, Section
from langnghe.inbox import queues
from langnghe.insights import alerts, incident_quotes, issues
from langnghe.insights.changes import Move
from langnghe.insights.issues import Described, Ranked
from langnghe.insights.ratings import Ratings
from langnghe.insights.tally import FEWEST_CHANGING
from langnghe.insights.timeline import Timeline
from langnghe.language import sentences, terms, wording
from langnghe.language.wording import _
from langnghe.workspace import Workspace
from sentiment_core.text.masking import mask_contacts

_TOLD = 3
_COMMENT_CHARS = 130
# With fewer complaints in the verdict's period, issues are ranked over all the dates.
_ENOUGH_COMPLAINTS = 20


def sections(workspace: Workspace, timeline: Timeline) -> list[Section]:
    move = Move.latest(timeline)
    latest = timeline.during(move.later) if move else timeline
    ranked = issues.rank(workspace, latest)
    if move and move.after.negative < _ENOUGH_COMPLAINTS:
        costliest = _costliest(workspace, timeline, issues.rank(workspace, timeline))
    else:
        costliest = _costliest(workspace, latest, ranked)
    return [
        _verdict(workspace, timeline, move),
        costliest,
        _new(workspace, latest, ranked),
        _waiting(workspace, timeline),
    ]


def _verdict(workspace: Workspace, timeline: Timeline, move: Move | None) -> Section:
    heading, said, total = "", list[str](), timeline.total()
    rows = [[_("Total"), *(timeline.span() or (None, None)), *cells.figures(total)]]
    if move:
        heading, said, *_rest = sentences.what_changed(workspace, move)
        rows = [] if timeline.has_date_filter else rows
        rows.append([_("This period"), *move.later, *cells.figures(move.after)])
        rows.append([_("The one before"), *move.earlier, *cells.figures(move.before)])
    if stars := Ratings.of(workspace, timeline.filters).total():
        average = wording.stars(stars.average)
        said.append(_("The {count} ratings average {stars}.", count=stars.total(), stars=average))
    period = wording.period(move.later) if move else cells.period_of(timeline)
    columns = [_("Period"), _("From"), _("To"), *cells.figure_names()]
    return Section(_("The verdict"), period, columns, rows, heading, said)


def _costliest(workspace: Workspace, timeline: Timeline, ranked: list[Ranked]) -> Section:
    by_cost = sorted((each for each in ranked if each.cost), key=lambda each: -each.cost)
    found = issues.describe(workspace, by_cost[:_TOLD], 1)
    return Section(
        _("The issues that cost most"),
        cells.period_of(timeline),
        sentences=[] if found else [_("No negative comment names an issue.")],
        points=[_point(each) for each in found],
    )


def _point(found: Described) -> Point:
    ranked, places = found.ranked, cells.places(found)
    is_moving = ranked.trend and ranked.trend.direction != "steady"
    facts = [
        wording.comment_count(ranked.comments),
        _("costs {points} points", points=wording.number(100 * ranked.cost, "0.#")),
        cells.direction(ranked.trend) if is_moving else "",
        places and _("above all in {places}", places=places),
    ]
    said = " · ".join(filter(None, facts))
    return Point(terms.issue(ranked.issue), said, cells.quoted(found.quotes))


def _alert(workspace: Workspace, alert: Alert, skip_noise: bool) -> Point:
    quoted = incident_quotes.choose(workspace, alerts.behind(alert, skip_noise), 1)
    said = sentences.alert(alert, alerts.issues_of(workspace, alert))
    return Point(_("Alert"), said, _excerpt("".join(quoted)))


def _risen(found: Ranked) -> Point:
    facts = [wording.comment_count(found.comments), _("newly discovered")]
    if found.trend and found.is_rising:
        counts = {"now": found.trend.now, "before": found.trend.before}
        facts = [_("{now} comments, from {before}", **counts), cells.direction(found.trend)]
    return Point(terms.issue(found.issue), " · ".join(facts))


def _excerpt(text: str) -> str:
    return wording.shortened(" ".join(mask_contacts(text).split()), _COMMENT_CHARS)


def _new(workspace: Workspace, timeline: Timeline, ranked: list[Ranked]) -> Section:
    spikes = alerts.covered_by(workspace, timeline.filters, dismissed_too=True)[: _TOLD - 1]
    points = [_alert(workspace, alert, timeline.filters.skip_noise) for alert in spikes]
    told = {code for alert in spikes for code, _count in alert.issues}
    points += [
        _risen(each)
        for each in issues.new_or_rising(ranked)
        if each.issue.code not in told and each.comments >= FEWEST_CHANGING
    ]
    return Section(
        _("What is new"),
        cells.period_of(timeline),
        sentences=[] if points else [_("No alert, and no issue is new or rising.")],
        points=points[: _TOLD + 1],
    )


def _waiting(workspace: Workspace, timeline: Timeline) -> Section:
    unanswered, zone = queues.narrow(workspace, timeline.filters, "reply"), workspace.zone
    with workspace.db.read() as connection:
        found, _entries, total, _next = paging.page_and_count(
            connection, unanswered, "worst", _TOLD
        )
    points = []
    for comment in found:
        when = comment.posted_at and wording.moment(comment.posted_at, zone, comment.approximate)
        facts = " · ".join(filter(None, [cells.about(comment), when or ""]))
        points.append(Point(cells.warning_signs(comment), facts, _excerpt(comment.text)))
    said = (
        _("Not yet handled: {count}. These are the most urgent.", count=total)
        if total
        else _("Nothing is waiting here.")
    )
    return Section(_("Waiting for a reply"), cells.today(zone), sentences=[said], points=points)
