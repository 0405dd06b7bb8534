"""Issues in order, a page at a time."""

import math
from collections.abc import Sequence

import streamlit as st

from langnghe.insights import issues
from langnghe.insights.issues import Ranked
from langnghe.insights.timeline import Timeline
from langnghe.language import terms, wording
from langnghe.language.wording import _
from langnghe.ui import address, plain
from langnghe.ui.issues import issue_card
from langnghe.workspace import Workspace

_PAGE_SIZE = 10
_NAMED = 3


def draw_complaints(workspace: Workspace, timeline: Timeline) -> None:
    ranked = issues.rank_all(workspace, timeline, "negative")
    if not ranked:
        st.info(_("None of these comments says what is wrong. Try fewer filters."))
        return
    if rising := [each for each in issues.new_or_rising(ranked) if each.is_rising][:_NAMED]:
        names = wording.listed([f"“{terms.issue(each.issue)}”" for each in rising])
        plain.notice(_("Rising lately: {names}.", names=names), "warning")
    with st.container(horizontal=True, vertical_alignment="center", key="alert-order"):
        st.caption(
            _(
                "Most comments first: one that is not negative counts half, and a copy not at all. "
                "The cost is how far net sentiment would rise without the negative ones."
            )
        )
        ranked = _of_chosen_topic(ranked)
    _draw_list(workspace, timeline, ranked)


def draw_rising(workspace: Workspace, timeline: Timeline) -> None:
    ranked = issues.new_or_rising(issues.rank(workspace, timeline))
    if not ranked:
        st.info(_("No issue is new, and none has risen by more than chance."))
        return
    st.caption(
        _(
            "First the issues whose share of the comments has risen by more than chance, "
            "then those outside the built-in list that were discovered in the last two weeks."
        )
    )
    _draw_list(workspace, timeline, ranked)


def draw_praise(workspace: Workspace, timeline: Timeline) -> None:
    ranked = issues.rank(workspace, timeline, "positive")
    if not ranked:
        st.info(_("None of these comments says what is good. Try fewer filters."))
        return
    _draw_list(workspace, timeline, ranked)


def _of_chosen_topic(ranked: list[Ranked]) -> list[Ranked]:
    names: dict[str | None, str] = {None: _("All topics")}
    names |= {each.issue.topic: terms.topic(each.issue.topic) for each in ranked}
    topic = address.choose(
        st.selectbox, _("Topic"), names, "topic", label_visibility="collapsed", width=260
    )
    return [each for each in ranked if topic in (None, each.issue.topic)]


def _draw_list(workspace: Workspace, timeline: Timeline, ranked: Sequence[Ranked]) -> None:
    pages = math.ceil(len(ranked) / _PAGE_SIZE)
    first = (address.page_number(pages) - 1) * _PAGE_SIZE
    shown = ranked[first : first + _PAGE_SIZE]
    histories = issues.histories(workspace, timeline, shown)
    with st.container():
        for place, each in enumerate(issues.describe(workspace, shown), first + 1):
            issue_card.draw(place, each, histories.get(each.ranked.issue.id, {}))
    address.pagination(pages)
