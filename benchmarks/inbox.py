"""Seconds that each queue and each action of the inbox takes, without the drawing of the page.

python -m benchmarks.inbox WORKSPACE

It works on a copy, twice: as imported history, and then with every comment as a live backlog.
"""

import os
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from tempfile import TemporaryDirectory
from typing import TypeVar, get_args

from db.analysis import queues as stored_queues
from db.analysis.filters import Filters
from db.analysis.queues import QueueName
from db.derived_tables import facts
from db.reviews import comments, paging
from db.team import history
from langnghe.inbox import comment_edits, people, queues, replies
from langnghe.inbox.comment_edits import Edit
from langnghe.workspace import Workspace

T = TypeVar("T")
PAGE, ROUNDS = 15, 3


def timed(name: str, run: Callable[[], T], rounds: int = ROUNDS) -> T:
    spent = []
    for _ in range(rounds):
        began = time.perf_counter(), time.process_time()
        result = run()
        spent.append((time.perf_counter() - began[0], time.process_time() - began[1]))
    wall, cpu = map(statistics.median, zip(*spent, strict=True))
    print(f"| {name} | {wall:.3f} | {cpu:.3f} |", flush=True)
    return result


def measure(workspace: Workspace) -> None:
    def page(queue: QueueName, after: paging.Key | None = None, **more: str) -> paging.Listed:
        filters = queues.narrow(workspace, replace(Filters(), **more), queue, "Lan")  # type: ignore[arg-type]
        with workspace.db.read() as connection:
            return paging.page_and_count(connection, filters, "worst", PAGE, after)

    def open_one(comment: comments.Comment) -> object:
        with workspace.db.read() as connection:
            events = history.of_comment(connection, comment.id)
        return events, replies.draft(workspace, comment), people.known(workspace)

    def act_and_undo(name: str, which: comment_edits.Which, edit: Edit) -> None:
        done = timed(name, partial(comment_edits.act, workspace, "Lan", which, edit), 1)
        undo = partial(comment_edits.undo, workspace, "Lan", done.action)
        timed(f"undo that, on {done.changed:,}", undo, 1)

    first = page("reply")
    print(f"\n{first.comments:,} need a reply\n\n| what | s | CPU s |\n| --- | --- | --- |")
    ids = [comment.id for comment in first.page]
    comment_edits.act(workspace, "Lan", ids, Edit(assignee="Lan", note="đã gọi cho khách"))
    timed("the queues' sizes", partial(queues.sizes, workspace, Filters(), "Lan"))
    for queue in get_args(QueueName):
        timed(f"queue: {queue}", partial(page, queue))
    timed("next page", partial(page, "reply", first.next))
    for words in ("da goi cho khach", "dong goi"):
        timed(f"search “{words}”", partial(page, "all", search=words))
    timed("open a comment", partial(open_one, first.page[0]))
    for name, edit in {
        "mark done": Edit("done"),
        "assign": Edit(assignee="Minh"),
        "add a note": Edit(note="khách hẹn gọi lại"),
        "correct a label": Edit(relabel=True, label="neutral"),
    }.items():
        act_and_undo(name, ids[:1], edit)
    act_and_undo("a page at once", ids, Edit("done", "Minh", "đã gửi mã"))
    timed("the team's figures", partial(queues.loads, workspace, Filters()))
    act_and_undo(
        "a whole queue at once", queues.narrow(workspace, Filters(), "urgent"), Edit("done")
    )


def main(folder: str) -> None:
    with TemporaryDirectory() as scratch:
        os.environ["LANGNGHE_HOME"] = shutil.copytree(folder, f"{scratch}/copy")
        workspace = Workspace.open()
        measure(workspace)
        with workspace.db.write() as connection:
            connection.exec_driver_sql(
                "UPDATE facts SET waiting_since = posted_at WHERE gravity >= 2.25"
            )
            stored_queues.place(connection, facts.c.waiting_since.is_not(None))
        measure(workspace)


if __name__ == "__main__":
    main(sys.argv[1])
