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
from langnghe import records
from langnghe.inbox import comment_edits
from langnghe.ingest import importing
from langnghe.ingest.files import Review, tidy_text
from langnghe.ingest.files.dates import span_of
from langnghe.jobs.runner import Runner
from langnghe.models import model_choice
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
def _unavailable(request: Request, error: UserError) -> JSONResponse:
    """The request was sound, so the fault is the server's: its model, disk or database."""
    return JSONResponse({"detail": str(error)}, 503)


@api.exception_handler(comment_edits.NotFound)
def _not_found(request: Request, error: UserError) -> JSONResponse:
    return JSONResponse({"detail": str(error)}, 404)


@lru_cache(maxsize=1)
def _analyzer(second: int) -> Analyzer:
    """Looked up once a second, as asking the database takes longer than classifying."""
    workspace = _workspace()
    while not (model := model_choice.chosen(workspace)):
        with Runner(workspace) as runner:
            runner.finish(model_choice.catch_up(workspace).id)
    return model_choice.loaded(model)


def _filters(asked: shapes.Narrowing) -> Filters:
    if asked.since and asked.until and asked.since > asked.until:
        raise HTTPException(422, "since is after until. Swap the two dates.")
    names = tuple(asked.brand), tuple(asked.product), tuple(asked.source)
    details = tuple(
        (column, value) for column, _, value in (d.partition("=") for d in asked.detail)
    )
    filters = Filters(*names, asked.since, asked.until, asked.skip_noise)
    return replace(filters, details=details, imports=tuple(asked.imports))


@api.post("/v1/classify", response_model=list[shapes.Classified], response_model_exclude_unset=True)
def classify(asked: shapes.Texts) -> Any:
    """Classifies with the workspace's model, and stores nothing."""
    if asked.explain and len(asked.texts) > shapes.MOST_EXPLAINED:
        raise HTTPException(422, f"At most {shapes.MOST_EXPLAINED} texts can be explained at once.")
    return records.classified(_analyzer(int(time.monotonic())), asked.texts, asked.explain)


@api.post("/v1/comments", status_code=202, response_model=shapes.Added)
def add_comments(asked: shapes.NewComments) -> Any:
    """Stores all or none, and is safe to retry. They are in the figures once they are scored."""
    workspace, reviews = _workspace(), []
    zone = workspace.zone
    for comment in asked.comments:
        at = comment.posted_at
        reviews.append(
            Review(
                tidy_text(comment.text or ""),
                review_id=str(comment.id),
                posted_at=int(at.replace(tzinfo=at.tzinfo or zone).timestamp()) if at else None,
                precision=span_of(at.hour * 3600 + at.minute * 60 + at.second) if at else 1,
                details=tuple(comment.details.items()),
                **comment.model_dump(exclude={"id", "text", "posted_at", "details"}),
            )
        )
    return importing.feed(workspace, reviews)


@api.get("/v1/summary", response_model=shapes.Summary)
def summary(asked: Annotated[shapes.Narrowing, Query()]) -> Any:
    """The overview's figures. Both dates are included."""
    return records.summary(_workspace(), _filters(asked))


@api.get("/v1/issues", response_model=list[shapes.Issue])
def issues(asked: Annotated[shapes.WantedIssues, Query()]) -> Any:
    """What to fix, most important first."""
    return records.issues(_workspace(), _filters(asked), asked.praise, asked.limit, asked.language)


@api.get("/v1/alerts", response_model=list[shapes.Alert])
def alerts(asked: Annotated[shapes.Narrowing, Query()]) -> Any:
    """Spikes in complaints that have not been dismissed, newest first."""
    return records.alerts(_workspace(), _filters(asked))


@api.get("/v1/inbox", response_model=shapes.InboxPage)
def inbox(asked: Annotated[shapes.WantedQueue, Query()]) -> Any:
    """One page of a queue, the most urgent first and then the newest."""
    filters = replace(_filters(asked), search=asked.search, assignee=asked.assignee)
    return records.inbox(_workspace(), filters, asked.queue, asked.person, asked.limit, asked.after)


@api.post("/v1/inbox/actions", response_model=shapes.Done)
def act(asked: shapes.Action) -> Any:
    """Sets a status, assigns and adds a note, for all of these comments or for none."""
    edit = comment_edits.Edit(asked.status, asked.assignee, asked.note)
    return comment_edits.act(_workspace(), asked.person, asked.comments, edit, asked.key)._asdict()


@api.post("/v1/inbox/undo", response_model=shapes.Done)
def undo(asked: shapes.Undoing) -> Any:
    """Takes an action back, except where someone has changed the same thing since."""
    return comment_edits.undo(_workspace(), asked.person, asked.action)._asdict()


@api.get("/v1/inbox/team", response_model=list[shapes.Load])
def team(asked: Annotated[shapes.Narrowing, Query()]) -> Any:
    """What is open, overdue and answered this week: in all, by person and by brand."""
    return records.team(_workspace(), _filters(asked))
