"""Takes the corrections, statuses and notes that a person changed in one of our exports."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from db.analysis.filters import Status
from db.engines.database import Connection
from db.reviews import comments
from db.reviews.comments import Work
from db.team import labels
from langnghe.ingest.files import Review, tidy_text


def stamp(work: Work) -> str:
    """Written beside a comment's work, to show later on which side it has changed."""
    return f"w{zlib.crc32(repr(tuple(_tidied(work))).encode()):08x}"


class Changes(NamedTuple):
    work: dict[int, Work]
    """By comment, what it should now have."""
    outcomes: Counter[str]


def find(connection: Connection, exported: Mapping[int, Review]) -> Changes:
    """`exported` has each comment's row in the export. A new comment simply takes its work."""
    stored = comments.work_on(connection, list(exported))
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
    stored = comments.work_on(connection, list(work))
    statuses: dict[Status, list[int]] = defaultdict(list)
    for id, said in work.items():
        if said.status != stored[id].status:
            statuses[said.status].append(id)
        if said.note != _tidied(stored[id]).note:
            comments.set_note(connection, id, said.note or "")
    for status, ids in statuses.items():
        comments.set_status(connection, ids, status)
    corrected = {
        id: w.correction for id, w in work.items() if w.correction != stored[id].correction
    }
    if corrected:
        labels.correct(connection, corrected)


def _tidied(work: Work) -> Work:
    """As it reads back from a file."""
    return work._replace(note=tidy_text(work.note) or None) if work.note else work
