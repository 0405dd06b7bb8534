"""How well and how fast questions are answered.

python -m benchmarks.asking DATA_FOLDER --cache FOLDER [--half H] [--pool FILE] [--reader MODEL]
python -m benchmarks.asking DATA_FOLDER --workspace FOLDER

The first puts a half's questions to real files, each imported once into the cache. The second
times them on a workspace that benchmarks.workspaces made.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import defaultdict
from datetime import datetime
from functools import cache
from pathlib import Path
from statistics import fmean, median

from benchmarks.asking import judging
from benchmarks.asking.judging import FIRST, Asked, key_of
from benchmarks.asking.stand_in import held_out
from db.analysis.filters import Filters
from db.reviews import comments
from langnghe.asking import answers, reader_answers
from langnghe.asking.question import understand
from langnghe.workspace import Workspace
from sentiment_core.answering import Answerer, squad


@cache
def workspace_of(file: Path, folder: Path) -> tuple[Workspace, judging.Bm25]:
    os.environ["LANGNGHE_HOME"] = str(folder / file.name)
    if not (done := folder / file.name / "imported").exists():
        command = [sys.executable, "-m", "langnghe", "import", str(file), "--model", "compact"]
        subprocess.run(command, check=True, capture_output=True)
        done.touch()
    workspace = Workspace.open()
    with workspace.db.read() as connection:
        return workspace, judging.Bm25(list(comments.stream(connection, Filters())))


def timed(workspace: Workspace, question: str) -> tuple[answers.Reply, float, float]:
    began, used = time.perf_counter(), time.process_time()
    reply = answers.answer(workspace, understand(workspace, Filters(), question))
    return reply, time.perf_counter() - began, time.process_time() - used


def print_times(times: list[list[float]]) -> None:
    for name, own in zip(("wall", "CPU"), zip(*times, strict=True), strict=True):
        print(f"Seconds an answer, {name}: median {median(own):.2f}, longest {max(own):.2f}")


def quality(options: argparse.Namespace) -> None:
    reader = Answerer.load(options.reader) if options.reader else None
    given: dict[str, dict[Asked, list[comments.Comment]]] = defaultdict(dict)
    times = []
    for asked in judging.questions(options.half):
        workspace, bm25 = workspace_of(options.data / "exports" / asked.file, options.cache)
        reply, *seconds = timed(workspace, asked.question)
        times.append(seconds)
        given["Ask"][asked] = [passage.comment for passage in reply.passages[:FIRST]]
        given["BM25"][asked] = bm25.first(asked.question)
        if reader:
            groups = reader_answers.read_answers(reader, asked.question, reply.passages[:FIRST])
            given["Reader"][asked] = [q.passage.comment for g in groups for q in g.quotes]
    judged = judging.judgements(options.half)
    unjudged = [
        (asked, comment)
        for replies in given.values()
        for asked, first in replies.items()
        for comment in first
        if asked.answerable and (asked.id, key_of(comment)) not in judged
    ]
    if unjudged:
        print(f"{len(unjudged)} comments are not judged yet, and count as off the point.")
    if options.pool:

        def day_of(comment: comments.Comment) -> str | None:
            at = comment.posted_at
            return at and datetime.fromtimestamp(at, workspace.zone).date().isoformat()

        judging.write_pool(unjudged, options.pool, day_of)
    for system, replies in given.items():
        print_shares(system, replies, judged)
    print_times(times)


def print_shares(system: str, replies: dict, judged: dict[tuple[str, str], bool]) -> None:
    """Each answerable question has five places, and one that is left empty is a miss."""
    right = {
        asked: sum(judged.get((asked.id, key_of(comment)), False) for comment in first)
        for asked, first in replies.items()
        if asked.answerable
    }
    refused = [not first for asked, first in replies.items() if not asked.answerable]
    shown = sum(len(replies[asked]) for asked in right)
    by_type = {
        kind: fmean(count / FIRST for asked, count in right.items() if asked.type == kind)
        for kind in sorted({asked.type for asked in right})
    }
    print(
        f"{system}: {fmean(right.values()) / FIRST:.1%} of the first five on the point",
        f"({', '.join(f'{kind} {share:.0%}' for kind, share in by_type.items())});",
        f"{sum(right.values()) / max(shown, 1):.1%} of the {shown} shown;",
        f"no answer to {sum(not replies[asked] for asked in right)} of {len(right)} answerable",
        f"and to {sum(refused)} of {len(refused)} unanswerable ({fmean(refused):.1%})",
    )


def reading(data: Path, name: str) -> None:
    reader = Answerer.load(name)
    for kind, part in squad.evaluate(reader, held_out(data), lambda *_: None).items():
        print(f"ViQuAD, {kind} ({part.questions}): EM {part.exact_match:.3f}, F1 {part.f1:.3f}")


def speed(folder: Path, half: str) -> None:
    os.environ["LANGNGHE_HOME"] = str(folder)
    workspace = Workspace.open()
    broad = ["Khách nói gì?", "Khách nói gì về giao hàng?", "Sản phẩm nào được khen đẹp nhất?"]
    timed(workspace, broad[1])  # The first question of a process loads the vocabulary.
    every = [*broad, *(asked.question for asked in judging.questions(half))]
    times = {question: timed(workspace, question)[1:] for question in every}
    for question in sorted(times, key=lambda question: -times[question][1])[:FIRST]:
        print("{:.2f} s, {:.2f} s of CPU:".format(*times[question]), question)
    print_times(list(times.values()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", default="tuning", choices=["tuning", "report"])
    parser.add_argument("--cache", type=Path, help="where the files' workspaces are kept")
    parser.add_argument("--pool", type=Path, help="writes there what is not judged yet")
    parser.add_argument("--reader", help="measures it too")
    parser.add_argument("--workspace", type=Path, help="times the questions on it")
    arguments = parser.parse_args()
    if arguments.cache:
        quality(arguments)
    if arguments.reader:
        reading(arguments.data, arguments.reader)
    if arguments.workspace:
        speed(arguments.workspace, arguments.half)
