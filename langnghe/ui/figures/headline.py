"""The overview's main figures, each with how it has moved."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import streamlit as st

from langnghe.insights.changes import Move
from langnghe.insights.ratings import Ratings
from langnghe.insights.tally import FEW_OPINIONS, Tally
from langnghe.insights.timeline import Timeline
from langnghe.language import sentiments, wording
from langnghe.language.wording import _, if_any, points
from langnghe.ui.comments import drilling
from sentiment_core import Label


class Figure(NamedTuple):
    title: str
    of: Callable[[Tally], float | None]
    write: Callable[[Any], str]
    good_way: int
    """1 if a rise is good news, -1 if it is bad, 0 for a count, which is neither."""
    label: Label | None = None
    help: str | None = None


def draw(timeline: Timeline, ratings: Ratings, move: Move | None, is_real: bool) -> None:
    """Unless the move `is_real`, chance or the mix could explain it, and its changes stay grey."""
    total, has_stars = timeline.total(), bool(ratings.total())
    if move and not timeline.has_date_filter:
        st.caption(_("The large figures are for all time."))
    grid = st.grid(4 + has_stars, min_column_width=150, gap="xsmall")
    for place, figure in enumerate(_figures()):
        if place == 1 and has_stars:
            with grid.container(border=True, gap=None, height="stretch"):
                draw_stars(ratings, move, is_real)
        with grid.container(border=True, gap=None, height="stretch"):
            change = _change(figure, timeline, move, is_real)
            st.metric(figure.title, figure.write(figure.of(total)), help=figure.help, **change)
            count = wording.comment_count(getattr(total, figure.label or "comments"))
            drilling.button(count, replace(timeline.filters, label=figure.label), figure.title)

    if 0 < total.opinions < 3 * FEW_OPINIONS:
        low, high = map(points, total.net_interval)
        st.caption(
            _(
                "With so few comments, net sentiment could be anywhere from {low} to {high}.",
                low=low,
                high=high,
            )
        )
    if left_out := if_any(
        "Not in Vietnamese or not readable, and so left out of the shares: {count}.", total.unscored
    ):
        st.caption(left_out)


def draw_stars(ratings: Ratings, move: Move | None = None, is_real: bool = False) -> None:
    total, change = ratings.total(), _change_of_stars(ratings, move, is_real) if move else {}
    meaning = _("Ratings with no text count here, and in no other figure.")
    st.metric(_("Average stars"), wording.stars(total.average), help=meaning, **change)
    with st.popover(_("Ratings: {count}", count=total.total()), type="tertiary"):
        for stars, count in total.spread().items():
            st.progress(count / total.total(), f"{stars} ★ · {wording.number(count)}", width=220)


def _figures() -> list[Figure]:
    def share(label: Label, good_way: int) -> Figure:
        name = sentiments.name_of(label)
        return Figure(name, lambda tally: tally.share(label), wording.percent, good_way, label)

    meaning = _("Positive minus negative comments, out of the two together: from −100 to +100.")
    return [
        Figure(_("Net sentiment"), lambda tally: tally.net, points, 1, help=meaning),
        share("positive", 1),
        share("negative", -1),
        Figure(_("Comments"), lambda tally: tally.comments, wording.number, 0),
    ]


def _change(figure: Figure, timeline: Timeline, move: Move | None, is_real: bool) -> dict[str, Any]:
    if move is None or move.rests_on_few:
        return {}
    now, before = figure.of(move.after) or 0, figure.of(move.before) or 0
    change, unit = (now - before, " " + _("pts")) if figure.good_way else (now / before - 1, "%")
    badge, beside = points(change) + unit, _("vs the period before")
    if not timeline.has_date_filter:
        # A change under an all-time figure would be read as that figure's.
        badge = _latest(move, figure.write(now))
        beside = _("before: {figure}", figure=figure.write(before))
    return _delta(badge, beside, round(100 * change), figure.good_way * is_real)


def _change_of_stars(ratings: Ratings, move: Move, is_real: bool) -> dict[str, Any]:
    before, now = ratings.within(move.earlier), ratings.within(move.later)
    if min(before.total(), now.total()) < FEW_OPINIONS:
        return {}
    moved = round(now.average or 0, 1) - round(before.average or 0, 1)
    badge = wording.number(moved, "+0.0;−0.0")
    if not (ratings.filters.since or ratings.filters.until):
        badge = _latest(move, wording.stars(now.average))
    beside = _("before: {figure}", figure=wording.stars(before.average))
    return _delta(badge, beside, moved, int(is_real and now.differs_from(before)))


def _latest(move: Move, figure: str) -> str:
    return _("latest {days} days: {figure}", days=move.later.days, figure=figure)


def _delta(badge: str, beside: str, moved: float, good_way: int) -> dict[str, Any]:
    """What `st.metric` needs to show a change."""
    good_news = moved * good_way
    return {
        "delta": badge,
        "delta_description": beside,
        "delta_color": "blue" if good_news > 0 else "red" if good_news else "gray",
        "delta_arrow": "up" if moved > 0 else "down" if moved else "off",
    }
