"""What people have added and changed, each with the way back."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from db.analysis import issues, topics
from db.analysis.issues import Issue
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.pipeline import issue_editing, topic_editing
from langnghe.ui import cached, layout, outcome, plain
from langnghe.ui.issues import adding


def draw() -> None:
    workspace = cached.workspace()
    adding.draw(workspace)
    with workspace.db.read() as connection:
        known, own = issues.every(connection), topics.own(connection)
    changed = [it for it in known.values() if it.examples or it.name or it.hidden or it.merged_into]
    if own or changed:
        st.subheader(_("Added or changed by you"), anchor=False)
    for topic in own:
        notes = [", ".join(topic.phrases or [])]
        if topic.applied_to is not None:
            notes.append(_("Not yet applied to all comments."))
        with _row(topic.name, notes, f"topic-{topic.id}"):
            words, remove = _("“{name}” is removed.", name=topic.name), topic_editing.remove_topic
            outcome.button(_("Remove"), f"remove-{topic.id}", words, remove, workspace, topic.id)
    for issue in changed:
        _draw_issue(issue, known.get(issue.merged_into or 0))


def _draw_issue(issue: Issue, target: Issue | None) -> None:
    name, first_name = terms.issue(issue), terms.issue(issue._replace(name=None))
    is_renamed = issue.name and not issue.examples
    notes = [
        " · ".join(issue.examples),
        _("Was called “{name}”.", name=first_name) if is_renamed else "",
        _("Merged into “{name}”.", name=terms.issue(target)) if target else "",
        _("Hidden.") if issue.hidden else "",
    ]

    def offer(label: str, words: str, edit: outcome.Action, *values: object) -> None:
        key = f"{edit.__name__}-{issue.code}"
        outcome.button(label, key, words, edit, cached.workspace(), issue.code, *values)

    with _row(name, notes, issue.code):
        if target:
            words = _("“{name}” stands alone again.", name=name)
            offer(_("Separate"), words, issue_editing.separate)
            return
        if is_renamed:
            words = _("“{old}” is now “{new}”.", old=name, new=first_name)
            offer(_("Use the old name"), words, issue_editing.rename, None)
        if issue.hidden:
            words = _("“{name}” is shown again.", name=name)
            offer(_("Show again"), words, issue_editing.hide, False)
        elif issue.examples:
            offer(_("Hide"), _("“{name}” is hidden.", name=name), issue_editing.hide)
        if issue.hidden and issue.examples:
            with st.popover(_("Delete"), key=f"deleting-{issue.code}"):
                words = _("“{name}” is removed.", name=name)
                offer(_("Delete for good"), words, issue_editing.delete)


def _row(name: str, notes: list[str], key: str) -> DeltaGenerator:
    row = layout.text_row(key, border=True)
    with row, st.container(gap=None):
        plain.heading(name)
        st.text("\n".join(filter(None, notes)))
    return row
