"""What people have added and changed, each with the way back."""

from collections.abc import Callable

import streamlit as st

from db.analysis import issues, topics
from db.analysis.issues import Issue
from langnghe.insights.timeline import Timeline
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.pipeline import issue_editing, topic_editing
from langnghe.ui import outcome, plain
from langnghe.ui.issues import adding
from langnghe.workspace import Workspace


def draw(workspace: Workspace, timeline: Timeline) -> None:
    adding.draw(workspace)
    with workspace.db.read() as connection:
        known, own = issues.every(connection), topics.own(connection)
    changed = [it for it in known.values() if it.examples or it.name or it.hidden or it.merged_into]
    if own or changed:
        st.subheader(_("Added or changed by you"), anchor=False)
    for topic in own:
        notes = [", ".join(topic.phrases or [])]
        notes += [_("Not yet applied to all comments.")] * (topic.applied_to is not None)
        with _row(topic.name, notes, f"topic-{topic.id}"):
            words = _("“{name}” is removed.", name=topic.name)
            _button(
                _("Remove"),
                f"remove-{topic.id}",
                words,
                topic_editing.remove_topic,
                workspace,
                topic.id,
            )
    for issue in changed:
        _draw_issue(workspace, issue, known.get(issue.merged_into or 0))


def _draw_issue(workspace: Workspace, issue: Issue, target: Issue | None) -> None:
    name, first_name = terms.issue(issue), terms.issue(issue._replace(name=None))
    is_renamed = bool(issue.name and not issue.examples)
    notes = [" · ".join(issue.examples)]
    notes += [_("Was called “{name}”.", name=first_name)] * is_renamed
    notes += [_("Merged into “{name}”.", name=terms.issue(target))] if target else []
    notes += [_("Hidden.")] * issue.hidden

    def offer(label: str, words: str, edit: Callable[..., object], *values: object) -> None:
        _button(label, f"{edit.__name__}-{issue.code}", words, edit, workspace, issue.code, *values)

    with _row(name, notes, issue.code):
        if target:
            offer(
                _("Separate"), _("“{name}” stands alone again.", name=name), issue_editing.separate
            )
            return
        if is_renamed:
            words = _("“{old}” is now “{new}”.", old=name, new=first_name)
            offer(_("Use the old name"), words, issue_editing.rename, None)
        if issue.hidden:
            offer(
                _("Show again"), _("“{name}” is shown again.", name=name), issue_editing.hide, False
            )
        elif issue.examples:
            offer(_("Hide"), _("“{name}” is hidden.", name=name), issue_editing.hide)
        if issue.hidden and issue.examples:
            with st.popover(_("Delete"), key=f"deleting-{issue.code}"):
                offer(
                    _("Delete for good"), _("“{name}” is removed.", name=name), issue_editing.delete
                )


def _row(name: str, notes: list[str], key: str) -> "st.delta_generator.DeltaGenerator":
    row = st.container(
        border=True, horizontal=True, vertical_alignment="center", key=f"alert-{key}"
    )
    with row, st.container(gap=None):
        plain.heading(name)
        st.text("\n".join(filter(None, notes)))
    return row


def _button(label: str, key: str, words: str, edit: Callable[..., object], *values: object) -> None:
    st.button(label, key=key, on_click=outcome.attempt, args=[words, edit, *values])
