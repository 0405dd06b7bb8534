"""A further process that shares the scoring of whatever is being imported, and owns no job."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from db import jobs
from db.analysis import analyses, scores
from db.engines.database import Connection
from langnghe.jobs.runner import POLL_SECONDS
from langnghe.models import model_choice
from langnghe.pipeline.analyse_texts import TextAnalysis
from langnghe.pipeline.score_texts import score_pass
from langnghe.task import Lost, Task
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


def _score(share: _Share) -> None:
    with share.workspace.db.read() as connection:
        if not (model := scores.in_use_by(connection, share.job.model)):
            return
    if (analyzer := model_choice.loaded(model)).version != model.version:
        _warn_once(model, analyzer.version)
        return
    with share.workspace.db.read() as connection:
        to_do = scores.left_to_score(connection, model)
    score_pass(share, analyzer, model, to_do)


@cache
def _warn_once(model: scores.Model, version_here: str) -> None:
    log.warning(
        "%s is version %s here and %s in the workspace, so this worker will not score with "
        "it. Use the same release and the same kind of processor.",
        *(model.name, version_here, model.version),
    )


def _analyse(share: _Share) -> None:
    analysis = TextAnalysis(share)
    with share.workspace.db.read() as connection:
        to_do = analyses.left_to_analyse(connection, analysis.version)
    analysis.run_pass(to_do)


def help_once(workspace: Workspace) -> None:
    with workspace.db.read() as connection:
        running = [job for job in jobs.in_state(connection, "open") if job.kind == "score"]
    for job in running:
        if work := {"score": _score, "topics": _analyse}.get(job.stage or ""):
            with suppress(Lost):
                work(_Share(workspace, job, "", lambda *_: None))


def keep_helping(workspace: Workspace) -> None:
    Analyzer.load("compact")  # Before any job, as most are over in seconds.
    while True:
        try:
            help_once(workspace)
            time.sleep(POLL_SECONDS)
        except UserError as error:
            log.warning("%s", error)
            time.sleep(_RETRY_SECONDS)
