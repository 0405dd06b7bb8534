"""Starting an import, and taking comments out again."""

import hashlib
import secrets
import shutil
import time
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date, datetime
from pathlib import Path

from db import jobs, settings
from db.analysis import scores
from db.engines.database import Connection, cannot_write
from db.reviews import deleting, imports, storing
from langnghe.ingest import remembering
from langnghe.ingest.evidence import make_rows
from langnghe.ingest.files import Batch, Mapping, Review, Table, tidy_text
from langnghe.ingest.intake import Intake
from langnghe.ingest.overlap import WholeFile
from langnghe.ingest.store_file import Request
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.models import catalog

FEED = "API"


def refuse_another_model(workspace: Workspace, named: str | None) -> None:
    """An import never changes the model, because no chart may mix two."""
    with workspace.db.read() as connection:
        current = scores.shown_model(connection) if scores.any_stored(connection) else None
    if named and current and catalog.full_name(named) != current.name:
        raise UserError(
            "This workspace is scored by {current}, not {named}. Import without naming a model, "
            "or change it for all comments first: `langnghe models use {named}`.",
            current=current.name,
            named=named,
        )


def start_import(
    workspace: Workspace,
    path: Path,
    table: Table,
    mapping: Mapping,
    *,
    brand: str | None = None,
    source: str | None = None,
    model: str | None = None,
    crawled_on: date | None = None,
    move: bool = False,
    origin: imports.Origin = "file",
) -> jobs.Job:
    """Queues the import of a private copy. Asked again while unfinished, it is the same job."""
    refuse_another_model(workspace, model)
    zone = workspace.zone
    brand, source = (tidy_text(name or "") or None for name in (brand, source))
    file = remembering.file_key(path, table)
    digest = hashlib.sha256(repr((file, mapping, brand, source, crawled_on, move)).encode())
    before = remembering.earlier(workspace, file)
    request = Request(
        folder=secrets.token_hex(8),
        name=tidy_text(table.name),
        sheet=table.sheet,
        mapping=asdict(remembering.as_before(mapping, before)),
        brand=brand,
        source=source,
        zone=zone.key,
        now=remembering.counting_back_from(crawled_on, zone, before).timestamp(),
        fingerprint=digest.hexdigest(),
        sheets_alike=bool(table.more_sheets),
        move=move,
    )
    job = None
    try:
        request.path(workspace).parent.mkdir()
        shutil.copyfile(path, request.path(workspace))
        job = _enqueue(workspace, request, model and catalog.full_name(model), origin)
        return job
    except OSError as error:
        raise cannot_write(workspace.folder, error.strerror) from error
    finally:
        if not job or job.folder != request.folder:
            workspace.discard_upload(request.folder)


def _enqueue(
    workspace: Workspace, request: Request, model: str | None, origin: imports.Origin
) -> jobs.Job:
    with workspace.db.write() as connection:
        for job in jobs.in_state(connection, "open"):
            is_same = (job.request or {}).get("fingerprint") == request.fingerprint
            if is_same and not job.cancel and not workspace.has_given_up(job):
                return job
        import_id = imports.create(connection, request.name, origin)
        return jobs.enqueue(
            connection, request.name, import_id=import_id, request=asdict(request), model=model
        )


def save_typed_comment(workspace: Workspace, text: str, brand: str, product: str) -> None:
    """Always a comment of its own: whoever types the same words twice means two customers."""
    text, brand, product = map(tidy_text, (text, brand, product))
    review, zone = Review(text, brand, product, posted_at=int(time.time())), workspace.zone
    with workspace.db.write() as connection:
        import_id = _ongoing_import(connection, "typed", "")
        [row] = make_rows([review], settings.salt(connection), import_id, zone)
        storing.store(connection, [(storing.next_comment_id(connection), row)])
        imports.count(connection, import_id, imports.Counts(added=1))
        jobs.enqueue(connection, "")


def feed(workspace: Workspace, reviews: Sequence[Review]) -> imports.Counts:
    """Stores reviews that a program sent. Each day's make one import, which can be undone."""
    zone, batch = workspace.zone, Batch(list(reviews), 0, [])
    name = f"{FEED} {datetime.now(zone):%Y-%m-%d}"
    with workspace.db.write() as connection:
        deleting.delete_demo(connection)
        own = imports.get(connection, _ongoing_import(connection, "api", name))
        intake = Intake(connection, own, batch, WholeFile(zone, lambda: [batch]))
        intake.store(connection)
        # A job that has not begun will see these too; one that has may already be past them.
        if not any(j.title == FEED and not j.owner for j in jobs.in_state(connection, "open")):
            for failed in jobs.in_state(connection, "failed")[:-1]:
                if failed.title == FEED:  # One banner says it all.
                    jobs.dismiss(connection, failed.id)
            jobs.enqueue(connection, FEED)
    return intake.counts


def _ongoing_import(connection: Connection, origin: imports.Origin, name: str) -> int:
    settings.make_salt(connection)
    begun = [found.id for found in imports.of_origin(connection, origin) if found.name == name]
    return begun[0] if begun else imports.create(connection, name, origin)


def undo_import(workspace: Workspace, import_id: int) -> None:
    with workspace.db.write() as connection:
        if any(job.import_id == import_id for job in jobs.in_state(connection, "open")):
            raise UserError("This import is not finished. Cancel it, or wait and then undo it.")
        deleting.delete_import(connection, imports.get(connection, import_id).id)
    deleting.erase_remains(workspace.db)


def delete_comment(workspace: Workspace, comment_id: int) -> None:
    """The worker erases its remains a moment later, as that takes seconds in a large workspace."""
    with workspace.db.write() as connection:
        deleting.delete_comment(connection, comment_id)


def delete_brand(workspace: Workspace, brand: str) -> None:
    with workspace.db.write() as connection:
        deleting.delete_brand(connection, brand)
    deleting.erase_remains(workspace.db)
