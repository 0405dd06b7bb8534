"""A person's status, assignee, note or label, for one comment or for many, and the way back."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from db.analysis.filters import Filters, Status
from db.engines.database import Connection
from db.reviews import comments
from db.team import history
from langnghe.inbox import people
from langnghe.ingest.files import tidy_text
from langnghe.workspace import Workspace
from sentiment_core import Label, UserError

LONGEST_NOTE = 5_000
_LAST_ID = 2**31 - 1

Which = Filters | Sequence[int] | Mapping[int, int | None]
"""A mapping gives each id's match key, as a restored backup may use an id for another comment."""


class NotFound(UserError):
    pass


class Edit(NamedTuple):
    status: Status | None = None
    assignee: str | None = None
    """Empty takes it from whoever has it."""
    note: str = ""
    relabel: bool = False
    label: Label | None = None
    """With `relabel`, None goes back to the model's."""

    def changes(self) -> list[tuple[history.Field, str | None]]:
        asked: list[tuple[history.Field, str | None, object]] = [
            ("status", self.status, self.status),
            ("assignee", self.assignee or None, self.assignee is not None),
            ("correction", self.label, self.relabel),
            ("note", self.note, self.note),
        ]
        return [(field, value) for field, value, is_wanted in asked if is_wanted]


class Done(NamedTuple):
    action: int
    changed: int
    skipped: int = 0
    """Of an undo: comments that keep a later change."""


def act(
    workspace: Workspace, person: str, which: Which, edit: Edit, key: str | None = None
) -> Done:
    """All or nothing. A `key` that was used before does nothing, and gets the same answer."""
    if len(note := tidy_text(edit.note)) > LONGEST_NOTE:
        raise UserError("A note can have at most {most} letters.", most=LONGEST_NOTE)
    with workspace.db.write() as connection:
        action = history.find(connection, key=key) if key else None
        if action is None:
            ids = _ids(connection, which)
            person, assignee = people.spelled(connection, person, edit.assignee or "")
            action = history.begin(connection, person, key)
            tidied = edit._replace(note=note, assignee=edit.assignee and assignee)
            for field, value in tidied.changes():
                history.change(connection, action, ids, field, value)
            history.take_effect(connection, action)
        return Done(action, history.comments_changed(connection, action))


def undo(workspace: Workspace, person: str, action: int) -> Done:
    with workspace.db.write() as connection:
        if not 0 < action <= _LAST_ID or not history.find(connection, id=action, undoes=None):
            raise NotFound("There is no change {number} to undo.", number=str(action))
        own = history.begin(connection, people.spelled(connection, person)[0], undoes=action)
        history.undo(connection, own, action)
        history.take_effect(connection, own)
        skipped = history.comments_changed(connection, action, standing_only=True)
        return Done(own, history.comments_changed(connection, own), skipped)


def _ids(connection: Connection, which: Which) -> Sequence[int]:
    if isinstance(which, Filters):
        return comments.ids(connection, which)
    stored = comments.match_keys(connection, [id for id in which if 0 < id <= _LAST_ID])
    for id in which:
        if id not in stored or (isinstance(which, Mapping) and which[id] not in (None, stored[id])):
            raise NotFound(
                "Comment {number} is not here, and may have been deleted. Nothing was changed.",
                number=str(id),
            )
    return sorted(stored)
