"""The columns and cells that several of the report's sections have."""

from collections.abc import Sequence
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from db.reviews.comments import Comment
from langnghe.insights.issues import Described, Trend
from langnghe.insights.quotes import Quote
from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Period, Timeline
from langnghe.language import sentiments, terms, wording
from langnghe.language.wording import _
from sentiment_core import LABELS
from sentiment_core.text.masking import mask_contacts


def period_of(timeline: Timeline) -> str:
    span = timeline.span()
    if span is None:
        return _("All comments")
    undated = 0 if timeline.has_date_filter else timeline.undated.comments
    if undated:
        return _("{when}, and {count} with no date", when=wording.period(span), count=undated)
    since, until = timeline.filters.since, timeline.filters.until
    return wording.period(Period(since or span.first, until or span.last))


def today(zone: ZoneInfo) -> str:
    return _("As of {date}", date=wording.day(datetime.now(zone)))


def figure_names() -> list[str]:
    return [_("Comments"), *map(sentiments.name_of, LABELS), _("Net sentiment")]


def net(tally: Tally) -> int | None:
    return None if tally.net is None else round(100 * tally.net)


def figures(tally: Tally) -> list[object]:
    return [tally.comments, *tally[:3], net(tally)]


def direction(trend: Trend | None) -> str:
    if trend is None:
        return ""
    return {
        "new": _("new"),
        "rising": _("rising"),
        "falling": _("falling"),
        "steady": _("no clear trend"),
    }[trend.direction]


def places(found: Described) -> str:
    return ", ".join(
        f"{wording.shortened(place.name)} ({wording.number(place.comments)})"
        for place in found.places
    )


def quoted(quotes: Sequence[Quote]) -> str:
    return " ".join(mask_contacts(quotes[0].text).split()) if quotes else ""


def posted(comment: Comment, zone: ZoneInfo) -> date | str | None:
    """A real date, unless the file gave only a rough one."""
    if comment.posted_at is None:
        return None
    if comment.approximate:
        return wording.moment(comment.posted_at, zone, True)
    local = datetime.fromtimestamp(comment.posted_at, zone).replace(tzinfo=None)
    return local.date() if local.time() == time.min else local


def about(comment: Comment) -> str:
    return " · ".join(filter(None, [comment.brand, *map(wording.shortened, comment.products[:1])]))


def warning_signs(comment: Comment) -> str:
    return ", ".join(terms.warning_signs(comment.reasons, comment.urgency))
