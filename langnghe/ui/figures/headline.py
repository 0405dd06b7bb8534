"""The overview's answer: better or worse, in a few sentences and figures."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import streamlit as st

from langnghe.insights.changes import Move
from langnghe.insights.ratings import Ratings
from langnghe.insights.tally import FEW_OPINIONS, Tally
from langnghe.insights.timeline import Timeline
from langnghe.language import sentences, sentiments, wording
from langnghe.language.wording import _, points
from langnghe.ui import plain
from langnghe.ui.comments import drilling
from langnghe.ui.figures import stars_card
from langnghe.workspace import Workspace
from sentiment_core import Label


class Figure(NamedTuple):
    title: str
    read: Callable[[Tally], float | None]
    write: Callable[[Any], str]
    good_way: int
    """1 if a rise is good news, -1 if it is bad, 0 for a count, which is neither."""
    label: Label | None = None
    help: str | None = None


def draw(workspace: Workspace, timeline: Timeline, ratings: Ratings) -> None:
    total, move, is_real = timeline.total(), Move.latest(timeline), False
    if move:
        heading, said, is_real = sentences.what_changed(workspace, move)
        plain.finding(heading, said)
    elif period := timeline.current():
        st.caption(
            _(
                "There is nothing just before {when} to compare it with.",
                when=wording.period(period),
            )
        )

    has_stars = bool(ratings.total())
    grid = st.grid(4 + has_stars, min_column_width=150, gap="xsmall")
    for place, figure in enumerate(_figures()):
        if place == 1 and has_stars:
            with grid.container(border=True, gap=None, height="stretch"):
                stars_card.draw(ratings, move, is_real)
        with grid.container(border=True, gap=None, height="stretch"):
            _metric(figure, timeline, total, move, is_real)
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
    if total.unscored:
        st.caption(
            _(
                "Not in Vietnamese or not readable, and so left out of the shares: {count}.",
                count=total.unscored,
            )
        )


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


def _metric(
    figure: Figure, timeline: Timeline, total: Tally, move: Move | None, is_real: bool
) -> None:
    """A change that chance or the mix could explain stays grey."""
    title, value = figure.title, figure.write(figure.read(total))
    if move and not timeline.has_date_filter:
        title = _("{figure}, all time", figure=title)
    if move is None or move.rests_on_few:
        st.metric(title, value, help=figure.help)
        return
    now, before = figure.read(move.after) or 0, figure.read(move.before) or 0
    change, unit = (now - before, " " + _("pts")) if figure.good_way else (now / before - 1, "%")
    badge, beside = points(change) + unit, _("vs the period before")
    if not timeline.has_date_filter:
        # A change under an all-time figure would be read as that figure's.
        badge = _("latest {days} days: {figure}", days=move.later.days, figure=figure.write(now))
        beside = _("before: {figure}", figure=figure.write(before))
    moved = round(100 * change)
    good_news = moved * figure.good_way * is_real
    st.metric(
        title,
        value,
        badge,
        "blue" if good_news > 0 else "red" if good_news else "gray",
        help=figure.help,
        delta_description=beside,
        delta_arrow="up" if moved > 0 else "down" if moved else "off",
    )
