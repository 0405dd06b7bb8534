"""Shares the stored texts out between whoever is working on them, a block of ids at a time."""

import time
from collections.abc import Iterator

from db.analysis.to_do import ToDo
from langnghe.task import Task

BLOCK = 1_000
# Blocks share locks, which bounds the number of lock files.
_LOCKS = 128
_WAIT_SECONDS = 0.1


def claimed_blocks(task: Task, stage: str, to_do: ToDo) -> Iterator[range]:
    """One pass, which skips the blocks that another process holds.

    A lock ends with its process, so the block of one that was killed is free for the next pass.
    """
    ids, has_skipped = to_do.ids, False
    for start in range(ids.start // BLOCK * BLOCK, ids.stop, BLOCK):
        block = range(max(start, ids.start), min(start + BLOCK, ids.stop))
        report_reaching(task, stage, to_do, block.start)
        with task.workspace.db.hold(f"{stage}-{start // BLOCK % _LOCKS}") as is_held:
            if is_held:
                yield block
        has_skipped |= not is_held
    if has_skipped:
        time.sleep(_WAIT_SECONDS)


def report_reaching(task: Task, stage: str, to_do: ToDo, text_id: int) -> None:
    """By position, which counts the blocks that others have done."""
    task.report(stage, to_do.total * (text_id - to_do.ids.start) // len(to_do.ids), to_do.total)
