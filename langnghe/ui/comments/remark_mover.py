"""Puts a remark of an opened comment under another issue."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from db.analysis.issues import Issue
from db.analysis.remarks import Placed
from db.reviews.comments import Comment
from langnghe.language import terms
from langnghe.language.wording import _, language
from langnghe.pipeline import issue_editing
from langnghe.ui import cached, layout, outcome
from langnghe.ui.comments import remarks_view


def options(wanted: Callable[[Issue], bool]) -> dict[str, str]:
    """By code, each with its topic, as a name such as "Other" says little alone."""
    with cached.workspace().db.read() as connection:
        found = [issue for issue in issue_editing.choices(connection) if wanted(issue)]

    def words(issue: Issue) -> str:
        name, topic = terms.issue(issue), terms.topic(issue.topic)
        if issue.label == "positive":
            return _("Praise: {name}", name=name)
        return name if name.startswith(topic) else f"{name} ({topic})"

    named = {issue.code: words(issue) for issue in found}
    # Streamlit tells options apart by their words, and two discovered issues may have the same.
    unique = {name: code for code, name in reversed(named.items())}
    return {
        code: name if unique[name] == code else f"{name} [{code}]" for code, name in named.items()
    }


def draw(comment: Comment, place: str) -> None:
    for remark in comment.remarks:
        with layout.row(wrap=False):
            st.html(remarks_view.list_html(comment.text, [remark]))
            if not remark.is_phrase:
                _draw_controls(comment, remark, place)


def _draw_controls(comment: Comment, remark: Placed, place: str) -> None:
    key = f"move-{place}-{comment.id}-{remark.start}"
    field = f"{key}-to-{language()}"
    move = partial(
        issue_editing.move_remark, cached.workspace(), comment.id, remark.start, remark.end
    )

    def picked() -> None:
        # The browser may send it again once the menu has closed.
        if (to := st.session_state.pop(field, None)) and st.session_state[key]:
            st.session_state[key] = False
            outcome.attempt(_("The remark is moved."), move, to, place=place)

    menu = st.popover(_("Move"), type="tertiary", key=key, on_change="rerun")
    if menu.open:
        names = options(lambda it: it.origin != "phrases" and it.code != remark.issue.code)
        menu.selectbox(
            _("Move this remark to"),
            names,
            index=None,
            format_func=names.__getitem__,
            placeholder=_("Type to search"),
            width=320,
            key=field,
            on_change=picked,
        )
    if remark.by_person:
        outcome.undo_button(key, partial(move, None), place, quiet=True)
