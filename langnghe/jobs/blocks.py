"""Shares the stored texts out between whoever is working on them, a block of ids at a time."""

import time
from collections.abc import Callable, Iterator

from db import topics
from db.database import Connection
from langnghe.jobs.task import Task

BLOCK = 1_000
# Blocks share locks, which bounds the number of lock files.
_LOCKS = 128
_WAIT_SECONDS = 0.1


def claimed_blocks(
    task: Task, stage: str, total: int, next_after: Callable[[Connection, int], int | None]
) -> Iterator[tuple[range, Callable[[int], None]]]:
    """One pass over the blocks with work left, skipping those that another process holds.

    With each comes a function that reports the last id done. A lock ends with its process, so
    the block of one that was killed is free for the next pass.
    """
    database, after, first, is_idle = task.workspace.db, 0, 0, True
    with database.read() as connection:
        last = topics.last_text_id(connection)

    def reached(text_id: int) -> None:
        # By position, which counts the blocks that others have done.
        task.report(
            stage, total * (min(text_id, last) - first + 1) // max(last - first + 1, 1), total
        )

    while True:
        with database.read() as connection:
            start = next_after(connection, after)
        if start is None or start > last:
            break
        first = first or start
        reached(start - 1)
        block = range(start, min((start // BLOCK + 1) * BLOCK, last + 1))
        with database.hold(f"{stage}-{start // BLOCK % _LOCKS}") as is_held:
            if is_held:
                is_idle = False
                yield block, reached
        after = block[-1]
    if is_idle:
        time.sleep(_WAIT_SECONDS)
