"""A person's label, status or note, for one comment or for many."""

from collections.abc import Sequence
from typing import NamedTuple

from db.analysis.filters import Filters, Status
from db.reviews import comments
from db.team import labels
from langnghe.workspace import Workspace
from sentiment_core import Label


class BulkEdit(NamedTuple):
    status: Status | None = None
    note: str = ""
    relabel: bool = False
    label: Label | None = None
    """With `relabel`, None goes back to the model's."""


class Edited(NamedTuple):
    comments: int
    labels_before: dict[int, Label | None]
    label: Label | None


def set_status(workspace: Workspace, comment_id: int, status: Status) -> None:
    with workspace.db.write() as connection:
        comments.set_status(connection, [comment_id], status)


def set_note(workspace: Workspace, comment_id: int, note: str) -> None:
    with workspace.db.write() as connection:
        comments.set_note(connection, comment_id, note.strip())


def correct(workspace: Workspace, comment_id: int, label: Label | None) -> None:
    """None goes back to the model's label."""
    with workspace.db.write() as connection:
        labels.correct(connection, {comment_id: label})


def edit_many(workspace: Workspace, which: Filters | Sequence[int], edit: BulkEdit) -> Edited:
    note, before = edit.note.strip(), {}
    with workspace.db.write() as connection:
        ids = comments.ids(connection, which) if isinstance(which, Filters) else which
        if edit.status:
            comments.set_status(connection, ids, edit.status)
        if note:
            comments.add_note(connection, ids, note)
        if edit.relabel:
            before = labels.correct(connection, dict.fromkeys(ids, edit.label))
    return Edited(len(ids) if edit.status or note or edit.relabel else 0, before, edit.label)


def undo_labels(workspace: Workspace, edited: Edited) -> None:
    """One that was corrected again since keeps that label."""
    with workspace.db.write() as connection:
        found = labels.correct(connection, edited.labels_before)
        labels.correct(connection, {id: now for id, now in found.items() if now != edited.label})
