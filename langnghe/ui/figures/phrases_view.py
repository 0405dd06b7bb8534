"""Phrases: what marks complaints and praise, and what is new."""

import streamlit as st

from langnghe.charts import shapes
from langnghe.insights import phrases
from langnghe.insights.phrases import Telling
from langnghe.insights.timeline import Timeline
from langnghe.language import sentiments, wording
from langnghe.language.wording import _
from langnghe.ui.comments import drilling
from langnghe.workspace import Workspace
from sentiment_core import Label

_SHOWN = 12


def draw(workspace: Workspace, timeline: Timeline) -> None:
    complaints, praise = phrases.complaints_and_praise(workspace, timeline, _SHOWN)
    grid = st.grid(3, min_column_width=280, gap="medium")
    with grid.container(gap="xsmall"):
        _list(
            _("Complaints"),
            _("What negative comments say most."),
            complaints,
            "negative",
        )
    with grid.container(gap="xsmall"):
        _list(_("Praise"), _("What positive comments say most."), praise, "positive")
    if period := timeline.current():
        with grid.container(gap="xsmall"):
            found = phrases.rising(workspace, timeline, period, _SHOWN)
            _list(
                _("New or rising"),
                _("In complaints of {when}.", when=wording.period(period)),
                found,
                "negative",
            )
    st.caption(
        _(
            "The bar is the number of comments. Complaints of one problem count together, "
            "however they are worded. Adverts, filler and copy-pasted comments are left out."
        )
    )


def _list(title: str, meaning: str, found: list[Telling], label: Label) -> None:
    st.subheader(title, anchor=False)
    st.caption(meaning)
    if not found:
        st.write(_("No phrase stands out."))
        return
    bars = [
        shapes.Bar(
            item.phrase,
            0,
            item.comments,
            sentiments.COLOURS[label],
            wording.estimate(item.comments, item.is_estimate),
            item.phrase,
            item.behind,
        )
        for item in found
    ]
    drilling.chart(shapes.bars(bars), f"phrases-{title}")
