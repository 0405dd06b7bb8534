"""The average of the stars, how it has moved, and their spread."""

import streamlit as st

from langnghe.insights.changes import Move
from langnghe.insights.ratings import Ratings
from langnghe.insights.tally import FEW_OPINIONS
from langnghe.language import wording
from langnghe.language.wording import _


def draw(ratings: Ratings, move: Move | None = None, is_real: bool = False) -> None:
    """A change that chance or the mix could explain stays grey."""
    total, title = ratings.total(), _("Average stars")
    is_all_time = not (ratings.filters.since or ratings.filters.until)
    if move and is_all_time:
        title = _("{figure}, all time", figure=title)
    meaning = _("Ratings with no text count here, and in no other figure.")
    before, now = (ratings.within(p) for p in (move.earlier, move.later)) if move else (total,) * 2
    if not move or min(before.total(), now.total()) < FEW_OPINIONS:
        st.metric(title, wording.stars(total.average), help=meaning)
    else:
        moved = round(now.average or 0, 1) - round(before.average or 0, 1)
        good_news = moved * (is_real and now.differs_from(before))
        latest = _(
            "latest {days} days: {figure}", days=move.later.days, figure=wording.stars(now.average)
        )
        st.metric(
            title,
            wording.stars(total.average),
            latest if is_all_time else wording.number(moved, "+0.0;−0.0"),
            "blue" if good_news > 0 else "red" if good_news else "gray",
            help=meaning,
            delta_description=_("before: {figure}", figure=wording.stars(before.average)),
            delta_arrow="up" if moved > 0 else "down" if moved else "off",
        )
    with st.popover(_("Ratings: {count}", count=total.total()), type="tertiary"):
        for stars, count in total.spread().items():
            st.progress(count / total.total(), f"{stars} ★ · {wording.number(count)}", width=220)
