"""A verdict, with a customer's words for each issue that it names."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from db.analysis.filters import Filters
from db.analysis.issues import Issue
from langnghe.insights import issues, quotes
from langnghe.insights.changes import Move
from langnghe.insights.timeline import Timeline
from langnghe.language import sentences, wording
from langnghe.language.wording import _
from langnghe.ui import layout, plain
from langnghe.ui.comments import drilling
from langnghe.workspace import Workspace


def draw(workspace: Workspace, move: Move, verdict: sentences.Verdict) -> None:
    plain.finding(verdict.heading, verdict.sentences)
    has_eased = verdict.names_cause and move.size > 0
    period = move.earlier if has_eased else move.later
    _draw_quotes(workspace, move.filters.during(*period), verdict.issues)


def draw_without_a_move(workspace: Workspace, timeline: Timeline) -> None:
    with workspace.db.read() as connection:
        found = issues.commonest(connection, timeline.filters, sentences.NAMED)
    if found:
        plain.finding("", sentences.most_complained_of(found, timeline.total()))
        _draw_quotes(workspace, timeline.filters, [issue for issue, _count in found])
    if period := timeline.current():
        when = wording.period(period)
        st.caption(_("There is nothing just before {when} to compare it with.", when=when))


def _draw_quotes(workspace: Workspace, filters: Filters, named: Sequence[Issue]) -> None:
    with st.container(gap=None):
        for issue in named:
            if quote := quotes.typical(workspace, filters, issue):
                with layout.row(gap="xsmall"):
                    plain.quote(quote.text)
                    behind = replace(filters, issue=issue.code)
                    with st.container(width="content"):
                        drilling.button(_("More like this"), behind, f"more-{issue.id}")
