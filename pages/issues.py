"""What exactly is wrong, and what customers love."""

from collections.abc import Sequence

import streamlit as st

from langnghe.insights import issues
from langnghe.insights.issues import Ranked
from langnghe.language import terms, wording
from langnghe.language.wording import _
from langnghe.ui import address, layout, plain
from langnghe.ui.figures import figure_page
from langnghe.ui.issues import issue_card, own_issues

PAGE_SIZE = 10
NAMED = 3

workspace, timeline = figure_page.begin()


def draw_complaints() -> None:
    ranked = issues.rank_all(workspace, timeline, "negative")
    if not ranked:
        st.info(_("None of these comments says what is wrong. Try fewer filters."))
        return
    if rising := [each for each in issues.new_or_rising(ranked) if each.is_rising][:NAMED]:
        names = wording.listed([f"“{terms.issue(each.issue)}”" for each in rising])
        plain.notice(_("Rising lately: {names}.", names=names), "warning")
    topics: dict[str | None, str] = {None: _("All topics")}
    topics |= {each.issue.topic: terms.topic(each.issue.topic) for each in ranked}
    with layout.text_row("order"):
        st.caption(
            _(
                "Most comments first: one that is not negative counts half, and a copy not at all. "
                "The cost is how far net sentiment would rise without the negative ones."
            )
        )
        topic = address.choose(
            st.selectbox, _("Topic"), topics, "topic", label_visibility="collapsed", width=260
        )
    draw_list([each for each in ranked if topic in (None, each.issue.topic)])


def draw_rising() -> None:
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
    draw_list(ranked)


def draw_praise() -> None:
    if ranked := issues.rank(workspace, timeline, "positive"):
        draw_list(ranked)
    else:
        st.info(_("None of these comments says what is good. Try fewer filters."))


def draw_list(ranked: Sequence[Ranked]) -> None:
    cards = st.container()
    shown = address.paged(ranked, PAGE_SIZE)
    histories = issues.histories(workspace, timeline, shown)
    with cards:
        for place, each in enumerate(issues.describe(workspace, shown), ranked.index(shown[0]) + 1):
            issue_card.draw(place, each, histories.get(each.ranked.issue.id, {}))


views = {
    "fix": (_("To fix"), draw_complaints),
    "rising": (_("New or rising"), draw_rising),
    "loved": (_("Loved"), draw_praise),
    "manage": (_("Add and manage"), own_issues.draw),
}
view, tab = address.tab({code: name for code, (name, _draw) in views.items()})
with tab:
    views[view][1]()
