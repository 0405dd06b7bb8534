"""What the report says, in a form that both the web page and the workbook are made from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from db.analysis.filters import Filters
from db.reviews import comments
from langnghe.charts import drawings, trend_image
from langnghe.insights import alerts, changes, phrases, topics, worsened
from langnghe.insights.breakdown import kinds_that_vary, tallies_by
from langnghe.insights.changes import Move
from langnghe.insights.ratings import Ratings
from langnghe.insights.tally import FEW_OPINIONS, Tally
from langnghe.insights.timeline import Timeline
from langnghe.language import sentences, sentiments, terms, wording
from langnghe.language.wording import _
from langnghe.workspace import Workspace
from sentiment_core import LABELS
from sentiment_core.text.masking import mask_contacts

_LISTED = 10
_WORST = 20


@dataclass(frozen=True)
class Section:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    verdict: str = ""
    sentences: Sequence[str] = ()
    charts: Sequence[Any] = ()
    """A page draws these in place of the table, which only the workbook then has."""


def gather(workspace: Workspace, filters: Filters) -> list[Section]:
    timeline = Timeline.of(workspace, filters)
    alerts.bring_up_to_date(workspace)
    found = [section for part in PARTS for section in part(workspace, timeline)]
    return [section for section in found if section.rows]


def _figure_names() -> list[str]:
    return [_("Comments"), *map(sentiments.name_of, LABELS), _("Net sentiment")]


def _net(tally: Tally) -> int | None:
    return None if tally.net is None else round(100 * tally.net)


def _figures(tally: Tally) -> list[object]:
    return [tally.comments, *tally[:3], _net(tally)]


def _summary(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    rows = [[_("Total"), *_figures(timeline.total())]]
    verdict, said = "", list[str]()
    if move := Move.latest(timeline):
        verdict, said, _is_real = sentences.what_changed(workspace, move)
        rows.append([wording.period(move.later), *_figures(move.after)])
        rows.append([wording.period(move.earlier), *_figures(move.before)])
    if stars := Ratings.of(workspace, timeline.filters).total():
        average = wording.stars(stars.average)
        said = [
            *said,
            _("The {count} ratings average {stars}.", count=stars.total(), stars=average),
        ]
    yield Section(_("Overview"), [_("Period"), *_figure_names()], rows, verdict, said)


def _trend(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    if span := timeline.focus():
        trend = timeline.trend(span, span.grain())
        rows = [[*period, *_figures(tally)] for period, tally in trend.items()]
        columns = [_("From"), _("To"), *_figure_names()]
        yield Section(
            _("Trend"),
            columns,
            rows,
            sentences=[
                f"{wording.period(span)}.",
                _("A hollow point rests on fewer than {few} comments.", few=FEW_OPINIONS),
            ],
            charts=[trend_image.chart(trend)],
        )


def _alerts(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    rows = [
        [sentences.alert(alert), mask_contacts(", ".join(alert.phrases))]
        for alert in alerts.covered_by(workspace, timeline.filters, dismissed_too=True)[:_LISTED]
    ]
    yield Section(_("Alerts"), [_("Alerts"), _("Phrases")], rows)


def _falls(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    rows = [
        [fall.name, _net(fall.before), _net(fall.after), sentences.fall(fall)]
        for fall in worsened.clearest(workspace, timeline, _LISTED)
        if fall.is_sure
    ]
    yield Section(_("Which got worse"), [_("Name"), _("Before"), _("After"), _("Period")], rows)


def _changes(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    if not (move := Move.latest(timeline)):
        return
    drawn = {}
    for kind in kinds_that_vary(workspace, timeline.filters)[:1]:
        if (groups := changes.by_group(workspace, move, kind)).names_any:
            drawn[terms.kind(kind)] = drawings.group_waterfall(move, groups)
    drawn[_("Topics")] = drawings.topic_waterfall(move, changes.by_topic(workspace, move))
    rows = [[by, bar.row, int(bar.figure)] for by, chart in drawn.items() for bar in chart.marks]
    charts = [drawing.still(by) for by, drawing in drawn.items()]
    columns = [_("Group by"), _("Name"), _("Net sentiment")]
    yield Section(_("What changed"), columns, rows, charts=charts)


def _topics(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    total = timeline.total()
    ranked = topics.worth_showing(topics.rank_topics(workspace, timeline.filters, total), total)
    rows = [
        [terms.topic(topic), round(100 * impact, 1), *_figures(tally)[:4]]
        for topic, tally, impact in ranked
    ]
    meaning = _("Points that net sentiment would gain without this topic's complaints.")
    columns = [_("Topics"), _("Impact"), *_figure_names()[:4]]
    yield Section(_("What to fix first"), columns, rows, _("Impact") + ":", [meaning])


def _phrases(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    complaints, praise = phrases.complaints_and_praise(workspace, timeline, _LISTED)
    period = timeline.current()
    rising = phrases.rising(workspace, timeline, period, _LISTED) if period else []
    written = (
        [
            f"{mask_contacts(item.phrase)} ({wording.estimate(item.comments, item.is_estimate)})"
            for item in found
        ]
        for found in (complaints, praise, rising)
    )
    columns = [_("Complaints"), _("Praise"), _("New or rising")]
    yield Section(_("Phrases"), columns, list(zip_longest(*written)))


def _comparison(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    for kind in kinds_that_vary(workspace, timeline.filters):
        rows = [
            [
                terms.name(name),
                *_figures(tally),
                " … ".join(map(wording.points, tally.net_interval)),
            ]
            for name, tally in list(tallies_by(workspace, timeline.filters, kind).items())[:_LISTED]
        ]
        yield Section(terms.kind(kind), [_("Name"), *_figure_names(), _("Likely range")], rows)


def _worst(workspace: Workspace, timeline: Timeline) -> Iterator[Section]:
    filters, zone = replace(timeline.filters, view="worrying"), workspace.zone
    recent = timeline.recent_complaints()
    with workspace.db.read() as connection:
        found = comments.page(
            connection, filters.during(*recent) if recent else filters, "worst", _WORST
        )
    rows = [
        [
            mask_contacts(comment.text),
            comment.posted_at and wording.moment(comment.posted_at, zone, comment.approximate),
            " · ".join(
                filter(None, [comment.brand, *map(wording.shortened, comment.products[:1])])
            ),
            ", ".join(map(terms.reason, comment.reasons)),
            terms.statuses()[comment.status],
            mask_contacts(comment.note or ""),
        ]
        for comment in found
    ]
    columns = [_("Comment"), _("Date"), _("About"), _("Warning signs"), _("Status"), _("Note")]
    yield Section(
        _("Worst comments"), columns, rows, sentences=[wording.period(recent)] if recent else []
    )


PARTS = (_summary, _trend, _alerts, _falls, _changes, _topics, _phrases, _comparison, _worst)
