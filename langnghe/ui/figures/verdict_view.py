"""A verdict, with a customer's words for each issue that it names."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from db.analysis.filters import Filters
from db.analysis.issues import Issue
from langnghe.insights import quotes
from langnghe.insights.changes import Move
from langnghe.language.sentences import Verdict
from langnghe.language.wording import _
from langnghe.ui import plain
from langnghe.ui.comments import drilling
from langnghe.workspace import Workspace


def draw(workspace: Workspace, move: Move, verdict: Verdict) -> None:
    plain.finding(verdict.heading, verdict.sentences)
    has_eased = verdict.names_cause and move.size > 0
    period = move.earlier if has_eased else move.later
    draw_quotes(workspace, move.filters.during(*period), verdict.issues)


def draw_quotes(workspace: Workspace, filters: Filters, issues: Sequence[Issue]) -> None:
    with st.container(gap=None):
        for issue in issues:
            if quote := quotes.typical(workspace, filters, issue):
                key = f"quoted-{issue.id}"
                with st.container(
                    horizontal=True, vertical_alignment="center", key=key, gap="xsmall"
                ):
                    plain.quote(quote.text)
                    with st.container(width="content"):
                        behind = replace(filters, issue=issue.code)
                        drilling.button(_("More like this"), behind, f"more-{key}")
