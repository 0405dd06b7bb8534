"""The command line, storing 100 rows at a time, so that a small file takes many transactions.

With KILL_AT="store 3", it is killed inside the third transaction since that stage began.
"""

import os
from contextlib import contextmanager

import psutil

from langnghe.cli import main
from langnghe.ingest.files import Table
from langnghe.task import Task

chunks, report, commit = Table.chunks, Task.report, Task.commit
fatal_stage, _, fatal_commit = os.environ.get("KILL_AT", "").partition(" ")
stages, commits = set(), []


def reporting(task, stage, done, total):
    stages.add(stage)
    report(task, stage, done, total)


@contextmanager
def dying(task, **job_values):
    with commit(task, **job_values) as connection:
        yield connection
        if fatal_stage in stages:
            commits.append(None)
            if len(commits) == int(fatal_commit):
                psutil.Process().kill()


Table.chunks = lambda table, size=100: chunks(table, size)
Task.report, Task.commit = reporting, dying
main()
