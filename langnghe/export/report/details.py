"""The sections that follow the brief. One with no rows is left out."""

from collections.abc import Iterator

from db.reviews import comments
from langnghe.charts import drawings, trend_image
from langnghe.export.report import cells
from langnghe.export.report.outline import Plot, Section
from langnghe.inbox import queues
from langnghe.insights import alerts, changes, issues, rivals, topics, worsened
from langnghe.insights.breakdown import kinds_that_vary, tallies_by, worst_first
from langnghe.insights.changes import Move
from langnghe.insights.tally import FEW_OPINIONS
from langnghe.insights.timeline import Timeline
from langnghe.language import sentences, terms, wording
from langnghe.language.wording import _
from langnghe.workspace import Workspace
from sentiment_core.text.masking import mask_contacts

_LOVED, _LISTED, _WORST = 5, 10, 20
# Beside the first, a topic with less impact than this is mostly stray words from another trade.
_PART_OF_FIRST = 0.05


def _in_points(share: float) -> float:
    return round(100 * share, 1)


def _trend(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    if span := timeline.focus():
        trend = timeline.trend(span, span.grain())
        columns = [_("From"), _("To"), *cells.figure_names()]
        yield Section(
            _("Trend"),
            wording.period(span),
            columns,
            [[*period, *cells.figures(tally)] for period, tally in trend.items()],
            charts=[trend_image.chart(trend)],
            caption=_("A hollow point rests on fewer than {few} comments.", few=FEW_OPINIONS),
            plot=Plot("line", 0, len(columns) - 1),
        )


def _issues(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    costly = [each for each in issues.rank(workspace, timeline) if _in_points(each.cost)]
    found = issues.describe(workspace, costly[:_LISTED], 1)
    rows = [
        [
            terms.issue(each.ranked.issue),
            each.ranked.comments,
            _in_points(each.ranked.cost),
            cells.direction(each.ranked.trend),
            cells.places(each),
            cells.quoted(each.quotes),
        ]
        for each in found
    ]
    said = [_("Cost is the points that net sentiment would gain without these complaints.")]
    if trend := found and found[0].ranked.trend:
        said.append(_("The trend is that of {when}.", when=wording.period(trend.period)))
    columns = [_("Issue"), _("Comments"), _("Cost"), _("Trend"), _("Where"), _("In their words")]
    period = cells.period_of(timeline)
    yield Section(
        _("What to fix first"), period, columns, rows, sentences=said, plot=Plot("bar", 0, 2)
    )


def _praise(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    loved = issues.rank(workspace, timeline, "positive")[:_LOVED]
    rows = [
        [terms.issue(each.ranked.issue), each.ranked.comments, cells.quoted(each.quotes)]
        for each in issues.describe(workspace, loved, 1)
    ]
    columns = [_("Praise"), _("Comments"), _("In their words")]
    yield Section(_("What customers love"), cells.period_of(timeline), columns, rows)


def _changes(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    if not (move := Move.latest(timeline)):
        return
    drawn = {_("Issue"): drawings.issue_waterfall(move, changes.by_issue(workspace, move))}
    for kind in kinds_that_vary(workspace, timeline.filters)[:1]:
        if (groups := changes.by_group(workspace, move, kind)).names_any:
            drawn[terms.kind(kind)] = drawings.group_waterfall(move, groups)
    rows = [[by, bar.row, int(bar.figure)] for by, chart in drawn.items() for bar in chart.marks]
    charts = [drawing.still(by) for by, drawing in drawn.items()]
    columns = [_("Group by"), _("Name"), _("Net sentiment")]
    period = f"{wording.period(move.earlier)} → {wording.period(move.later)}"
    yield Section(_("What changed"), period, columns, rows, charts=charts)


def _alerts(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    rows = [
        [sentences.alert(alert, alerts.issues_of(workspace, alert)), alert.first, alert.last]
        for alert in alerts.covered_by(workspace, timeline.filters, dismissed_too=True)[:_LISTED]
    ]
    yield Section(_("Alerts"), cells.period_of(timeline), [_("Alert"), _("From"), _("To")], rows)


def _falls(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    found = [fall for fall in worsened.clearest(workspace, timeline, _LISTED) if fall.is_sure]
    rows = [
        [
            fall.name,
            *fall.move.later,
            cells.net(fall.move.before),
            cells.net(fall.move.after),
            sentences.why_it_fell(workspace, fall),
        ]
        for fall in found
    ]
    columns = [_("Name"), _("From"), _("To"), _("Before"), _("After"), _("Why")]
    period = _("Each over its own dates, against as many days before")
    yield Section(_("Which got worse"), period, columns, rows)


def _topics(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    total = timeline.total()
    ranked = topics.worth_showing(topics.rank_topics(workspace, timeline.filters, total), total)
    rows = [
        [terms.topic(topic), _in_points(impact), tally.comments, tally.negative, tally.positive]
        for topic, tally, impact in ranked
        if _in_points(impact) and impact >= _PART_OF_FIRST * ranked[0].impact
    ]
    columns = [_("Topics"), _("Cost"), _("Comments"), _("Negative"), _("Positive")]
    yield Section(_("Topics"), cells.period_of(timeline), columns, rows)


def _rivals(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    everyone = rivals.beside_rivals(workspace, timeline.filters)
    if found := rivals.standing(workspace, everyone, _LOVED):
        columns = [_("Issue"), _("Ours, % of comments"), _("Rivals', % of comments")]
        sides = {_("Where we do worse"): found.worse, _("Where we do better"): found.better}
        for title, gaps in sides.items():
            rows = [[terms.issue(g.issue), _in_points(g.ours), _in_points(g.theirs)] for g in gaps]
            yield Section(title, cells.period_of(timeline), columns, rows)


def _comparison(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    everyone = rivals.beside_rivals(workspace, timeline.filters)
    for kind in kinds_that_vary(workspace, everyone):
        compared = everyone if kind == "brand" else timeline.filters
        if len(ranked := worst_first(tallies_by(workspace, compared, kind))) < 2:
            continue
        ours = rivals.our_names(workspace, kind)
        rows = [
            [
                terms.marked(name, ours),
                *cells.figures(tally),
                " … ".join(map(wording.points, tally.net_interval)),
            ]
            for name, tally in list(ranked.items())[:_WORST]
        ]
        said = _("Worst first: {shown} of {count}.", shown=len(rows), count=len(ranked))
        columns = [_("Name"), *cells.figure_names(), _("Likely range")]
        yield Section(terms.kind(kind), cells.period_of(timeline), columns, rows, sentences=[said])


def _worst(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    unanswered = queues.narrow(workspace, timeline.filters, "reply")
    with workspace.db.read() as connection:
        found = comments.page(connection, unanswered, "worst", _WORST)
    zone = workspace.zone
    rows = [
        [
            mask_contacts(comment.text),
            cells.posted(comment, zone),
            cells.about(comment),
            cells.warning_signs(comment),
            terms.statuses()[comment.status],
            mask_contacts(comment.note or ""),
        ]
        for comment in found
    ]
    columns = [_("Comment"), _("Date"), _("About"), _("Warning signs"), _("Status"), _("Note")]
    yield Section(_("Worst comments"), cells.today(zone), columns, rows)


PARTS = (_trend, _issues, _changes, _alerts, _falls, _praise, _topics, _rivals, _comparison, _worst)
