"""Takes the labels, statuses, notes and assignees that a person changed in one of our exports."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from db.engines.database import Connection
from db.reviews import comments
from db.reviews.comments import Work
from db.team import history
from langnghe.ingest.files import Review, tidy_text


@lru_cache(maxsize=100)  # Nearly every comment has the same.
def stamp(work: Work) -> str:
    """Written beside a comment's work, to show later on which side it has changed."""
    # Exports from before there were assignees must keep their stamps.
    fields = tuple(_tidied(work)) if work.assignee else _tidied(work)[:-1]
    return f"w{zlib.crc32(repr(fields).encode()):08x}"


class Changes(NamedTuple):
    work: dict[int, Work]
    """By comment, what it should now have."""
    outcomes: Counter[str]


def find(connection: Connection, exported: Mapping[int, Review]) -> Changes:
    """`exported` has each comment's row in the export. A new comment simply takes its work."""
    stored = comments.work_on(connection, exported)
    changes = Changes({}, Counter())
    for id, review in exported.items():
        now = _tidied(stored.get(id, Work()))
        said = now._replace(**review.work or {})
        # The first format's exports have no stamp, so they can only fill in an untouched comment.
        as_exported = review.stamp or stamp(Work())
        if id not in stored:
            changes.work[id] = said
        elif said != now and stamp(said) != as_exported:
            if stamp(now) == as_exported:
                changes.work[id] = said
            changes.outcomes["changes_applied" if id in changes.work else "changes_skipped"] += 1
    return changes


def apply(connection: Connection, work: Mapping[int, Work]) -> None:
    stored = comments.work_on(connection, work)
    changed = {id: said for id, said in work.items() if said != _tidied(stored[id])}
    if not changed:
        return
    action = history.begin(connection, None)
    alike: dict[tuple[history.Field, str | None], list[int]] = defaultdict(list)
    for id, said in changed.items():
        for field in history.KEPT:
            alike[field, getattr(said, field)].append(id)
        thread, wanted = _tidied(stored[id]).note or "", said.note or ""
        if wanted == thread:
            continue
        if thread and wanted.startswith(f"{thread}\n"):  # A line was added to the thread.
            wanted = wanted.removeprefix(f"{thread}\n")
        elif thread:
            history.withdraw_notes(connection, action, id)
        if wanted:
            alike["note", wanted].append(id)
    for (field, value), ids in alike.items():
        history.change(connection, action, ids, field, value)
    history.take_effect(connection, action)


def _tidied(work: Work) -> Work:
    """As it reads back from a file."""
    return work._replace(note=tidy_text(work.note) or None) if work.note else work
