"""Worker processes, started from a script that has no `if __name__ == "__main__"`."""

import os
import subprocess
import sys

import psutil
import pytest

from sentiment_core.models import workers
from tests.app.test_surviving import is_gone, wait_until

SCRIPT = """
import os, sys, time
from sentiment_core import Analyzer
from sentiment_core.models import workers
from sentiment_core.models.probes import PROBES
print("run", flush=True)
workers.core_count = lambda: 2
analyzer, pool = Analyzer.load("compact"), workers.workers_of(os.getpid())
alone = analyzer.predict(PROBES)
assert pool.run(os.getpid) == os.getpid()
workers.WORTH_STARTING = 0
analyzer.predict(PROBES)
while pool.run(os.getpid) == os.getpid():
    time.sleep(0.05)
shared = analyzer.predict(PROBES)
assert shared == alone
assert [p.search_words for p in shared] == [p.search_words for p in alone]
print(pool.run(os.getpid), flush=True)
sys.stdin.read()
"""


def test_workers_give_the_same_answers_and_die_with_their_parent(tmp_path):
    (script := tmp_path / "script.py").write_text(SCRIPT)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, script], text=True, **pipes) as parent:
        assert parent.stdout.readline() == "run\n"
        worker = psutil.Process(int(parent.stdout.readline() or pytest.fail(parent.stderr.read())))
        others = psutil.Process(parent.pid).children()
        parent.kill()
        wait_until(lambda: all(map(is_gone, [worker, *others])))
        said, errors = parent.communicate()
    # Under Wine, ONNX Runtime remarks that there is no display.
    assert said == errors.replace("Failed to create DXGI factory.", "").strip() == ""


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(workers, "core_count", lambda: 2)
    monkeypatch.setattr(workers, "MOST_WORKERS", 1)
    return workers.Workers()


def started(pool):
    others = set()

    def has_answered():
        pool.expect(workers.WORTH_STARTING, int)
        others.update({pool.run(os.getpid)} - {os.getpid()})
        return others

    wait_until(has_answered)
    return psutil.Process(others.pop())


def test_a_dead_workers_share_is_done_by_the_caller_and_it_is_replaced(pool):
    started(pool).kill()
    assert pool.run(os.getpid) == os.getpid()
    started(pool)
    with pytest.raises(TypeError, match="len"):
        pool.run(len)


def test_workers_that_are_not_used_end(pool, monkeypatch):
    monkeypatch.setattr(workers, "IDLE_SECONDS", 1)
    worker = started(pool)
    wait_until(lambda: is_gone(worker))
