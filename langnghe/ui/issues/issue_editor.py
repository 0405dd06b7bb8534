"""Renames, merges or hides one issue."""

from functools import partial

import streamlit as st

from db.analysis.issues import Issue
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.pipeline import issue_editing
from langnghe.ui import cached, dialogs, forms, layout, outcome, plain
from langnghe.ui.comments import remark_mover


def open_dialog(issue: Issue) -> None:
    dialogs.show(_("Edit this issue"), partial(_draw, issue))


def _draw(issue: Issue) -> None:
    workspace, name = cached.workspace(), terms.issue(issue)

    def save(words: str, edit: outcome.Action, *values: object) -> None:
        with plain.showing_errors():
            outcome.note(words, edit(workspace, issue.code, *values))
            dialogs.close()

    plain.heading(name)
    with st.form(f"renaming-{issue.code}", border=False), layout.field_row():
        typed = st.text_input(_("Name"), name, key=f"name-{issue.code}")
        is_renamed = st.form_submit_button(_("Rename"))
    if is_renamed and forms.fits(typed, issue_editing.LONGEST_NAME):
        save(_("“{old}” is now “{new}”.", old=name, new=typed), issue_editing.rename, typed)

    others = remark_mover.options(lambda it: it.label == issue.label and it.code != issue.code)
    with layout.field_row():
        into = st.selectbox(
            _("The same as another issue?"),
            others,
            index=None,
            format_func=others.__getitem__,
            placeholder=_("Type to search"),
            key=f"into-{issue.code}",
        )
        is_merged = st.button(_("Merge"), disabled=not into, key=f"merge-{issue.code}")
    if is_merged and into:
        words = _("“{name}” is merged into “{other}”.", name=name, other=others[into])
        save(words, issue_editing.merge, into)

    if st.button(_("Hide this issue"), icon=":material/visibility_off:", key=f"hide-{issue.code}"):
        save(_("“{name}” is hidden.", name=name), issue_editing.hide)
    st.caption(_("Its comments stay. Any change can be taken back under Add and manage."))
