"""Brings the comments that are new or changed into the figures."""

from db.analysis import facts, segments
from db.reviews import reopening
from langnghe.task import Task

_COUNTED_AT_ONCE = 20_000


def count_comments(task: Task) -> None:
    with task.workspace.db.read() as connection:
        ids = facts.stale_ids(connection)
    for start in range(0, len(ids), _COUNTED_AT_ONCE):
        task.report("count", start, len(ids))
        with task.commit() as connection:
            part = ids[start : start + _COUNTED_AT_ONCE]
            reopening.settle(connection, part)
            facts.refresh(connection, part)
    with task.commit() as connection:
        segments.drop_unused(connection)
