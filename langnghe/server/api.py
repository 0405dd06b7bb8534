"""The HTTP API. The gate has checked the token before a request gets here."""

import time
from dataclasses import replace
from functools import cache, lru_cache
from typing import Annotated, Any

from fastapi import FastAPI, HTTPException, Query, Request, Security
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPBearer
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from db.analysis.filters import Filters
from langnghe.inbox import comment_edits
from langnghe.ingest import importing
from langnghe.ingest.files import tidy_text
from langnghe.jobs.runner import JobRunner
from langnghe.models import model_choice
from langnghe.records import figures, predictions
from langnghe.records.inbox import InboxPage, Load, list_loads, queue_page
from langnghe.server import shapes
from langnghe.workspace import Workspace
from sentiment_core import Analyzer, UserError

MOST_BYTES = 5_000_000
_PROBLEMS_TOLD = 10


api = FastAPI(
    title="Lắng Nghe",
    version="1",
    # These pages would load their scripts from the web.
    docs_url=None,
    redoc_url=None,
    dependencies=[Security(HTTPBearer())],
)
api.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_BYTES)
_workspace = cache(Workspace.open)


@api.exception_handler(RequestValidationError)
def _malformed(request: Request, error: RequestValidationError) -> JSONResponse:
    """Without FastAPI's echo of the input, which can be megabytes or not be Unicode."""
    problems = [
        {"loc": [tidy_text(p)[:80] if isinstance(p, str) else p for p in problem["loc"]]}
        | {"msg": problem["msg"], "type": problem["type"]}
        for problem in error.errors()[:_PROBLEMS_TOLD]
    ]
    return JSONResponse({"detail": problems}, 422)


@api.exception_handler(UserError)
def _failed(request: Request, error: UserError) -> JSONResponse:
    """The request was well formed, so any other fault is the server's model, disk or database."""
    status = 404 if isinstance(error, comment_edits.NotFound) else 503
    return JSONResponse({"detail": str(error)}, status)


@lru_cache(maxsize=1)
def _analyzer(second: int) -> Analyzer:
    """Looked up once a second, as asking the database takes longer than classifying."""
    workspace = _workspace()
    while not (model := model_choice.chosen(workspace)):
        with JobRunner(workspace) as runner:
            runner.finish(model_choice.catch_up(workspace).id)
    return model_choice.loaded(model)


def _filters(asked: shapes.Narrowing) -> Filters:
    if asked.since and asked.until and asked.since > asked.until:
        raise HTTPException(422, "since is after until. Swap the two dates.")
    details = (detail.partition("=") for detail in asked.detail)
    return Filters(
        brands=tuple(asked.brand),
        products=tuple(asked.product),
        sources=tuple(asked.source),
        since=asked.since,
        until=asked.until,
        skip_noise=asked.skip_noise,
        details=tuple((column, value) for column, _, value in details),
        imports=tuple(asked.imports),
    )


@api.post("/v1/classify")
def classify(asked: shapes.Texts) -> list[predictions.Classified]:
    """Classifies with the workspace's model, and stores nothing."""
    if asked.explain and len(asked.texts) > shapes.MOST_EXPLAINED:
        raise HTTPException(422, f"At most {shapes.MOST_EXPLAINED} texts can be explained at once.")
    return predictions.classify(_analyzer(int(time.monotonic())), asked.texts, asked.explain)


@api.post("/v1/comments", status_code=202, response_model=shapes.Added)
def add_comments(asked: shapes.NewComments) -> Any:
    """Stores all or none, and is safe to retry. They are in the figures once they are scored."""
    zone = _workspace().zone
    return importing.feed(_workspace(), [comment.as_review(zone) for comment in asked.comments])


@api.get("/v1/summary")
def summary(asked: Annotated[shapes.Narrowing, Query()]) -> figures.Summary:
    """The overview's figures. Both dates are included."""
    return figures.summarise(_workspace(), _filters(asked))


@api.get("/v1/issues")
def issues(asked: Annotated[shapes.WantedIssues, Query()]) -> list[figures.Issue]:
    """What to fix, most important first."""
    return figures.list_issues(
        _workspace(), _filters(asked), asked.praise, asked.limit, asked.language
    )


@api.get("/v1/alerts")
def alerts(asked: Annotated[shapes.Narrowing, Query()]) -> list[figures.Alert]:
    """Spikes in complaints that have not been dismissed, newest first."""
    return figures.list_alerts(_workspace(), _filters(asked))


@api.get("/v1/inbox")
def inbox(asked: Annotated[shapes.WantedQueue, Query()]) -> InboxPage:
    """One page of a queue, the most urgent first and then the newest."""
    filters = replace(_filters(asked), search=asked.search, assignee=asked.assignee)
    return queue_page(_workspace(), filters, asked.queue, asked.person, asked.limit, asked.after)


@api.post("/v1/inbox/actions", response_model=shapes.Done)
def act(asked: shapes.Action) -> Any:
    """Sets a status, assigns and adds a note, for all of these comments or for none."""
    edit = comment_edits.Edit(asked.status, asked.assignee, asked.note)
    return comment_edits.act(_workspace(), asked.person, asked.comments, edit, asked.key)._asdict()


@api.post("/v1/inbox/undo", response_model=shapes.Done)
def undo(asked: shapes.Undoing) -> Any:
    """Takes an action back, except where someone has changed the same thing since."""
    return comment_edits.undo(_workspace(), asked.person, asked.action)._asdict()


@api.get("/v1/inbox/team")
def team(asked: Annotated[shapes.Narrowing, Query()]) -> list[Load]:
    """What is open, overdue and answered this week: in all, by person and by brand."""
    return list_loads(_workspace(), _filters(asked))
