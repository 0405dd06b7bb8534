"""A further process that shares the scoring of whatever is being imported, and owns no job."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

from db import jobs, scores
from db.database import Connection
from langnghe.jobs.read_texts import read_pass
from langnghe.jobs.runner import POLL_SECONDS
from langnghe.jobs.score_texts import score_pass
from langnghe.jobs.task import Lost, Task
from langnghe.workspace import Workspace
from sentiment_core import Analyzer, UserError

log = logging.getLogger(__name__)

_RETRY_SECONDS = 10


class _Share(Task):
    """Writes only while the job is as it was found, and leaves its progress to its owner."""

    @contextmanager
    def commit(self, **job_values: object) -> Iterator[Connection]:
        with self.workspace.db.write() as connection:
            job = jobs.get(connection, self.job.id)
            if not job or (job.state, job.owner, job.cancel) != ("open", self.job.owner, False):
                raise Lost
            yield connection

    def report(self, stage: str, done: int, total: int) -> None:
        pass


@lru_cache(maxsize=1)
def _analyzer(model: scores.Model) -> Analyzer:
    analyzer = Analyzer.load(model.name)
    if analyzer.version != model.version:
        log.warning(
            "%s is version %s here and %s in the workspace, so this worker will not score with "
            "it. Use the same release and the same kind of processor.",
            *(model.name, analyzer.version, model.version),
        )
    return analyzer


def help_once(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        running = [job for job in jobs.in_state(connection, "open") if job.kind == "score"]
        models = [scores.in_use_by(connection, job.model) for job in running]
    for job, model in zip(running, models, strict=True):
        share = _Share(workspace, job, "", lambda *_: None)
        with suppress(Lost):
            if job.stage == "score" and model and _analyzer(model).version == model.version:
                score_pass(share, _analyzer(model), model, job.total)
            elif job.stage == "topics":
                read_pass(share, job.total)


def keep_helping(workspace: Workspace) -> None:
    Analyzer.load("compact")  # Before any job, as most are over in seconds.
    while True:
        try:
            help_once(workspace)
            time.sleep(POLL_SECONDS)
        except UserError as error:
            log.warning("%s", error)
            time.sleep(_RETRY_SECONDS)
