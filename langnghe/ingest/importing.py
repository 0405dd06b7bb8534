"""Starting an import, and taking comments out again."""

import hashlib
import json
import secrets
import shutil
import time
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from db import jobs, settings
from db.analysis import scores
from db.engines.database import cannot_write
from db.reviews import deleting, imports, storing
from db.reviews.imports import Reading
from langnghe.ingest import readings
from langnghe.ingest.evidence import RowMaker
from langnghe.ingest.files import (
    Batch,
    Mapping,
    Review,
    Table,
    Written,
    detail_columns,
    guess_mapping,
    tidy_text,
)
from langnghe.ingest.files.mapping import COLUMN_FIELDS
from langnghe.ingest.intake import Intake
from langnghe.ingest.store_file import Request
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.models import catalog

FEED = "API"


def _header_key(table: Table) -> str:
    return "mapping:" + readings.header_key(table)


def propose_mapping(workspace: Workspace, table: Table, **given: Any) -> Mapping:
    """What is given now, over what was confirmed for this header before, over a guess."""
    with workspace.db.read() as connection:
        remembered = settings.get(connection, _header_key(table)) if table.has_header else None
    # A column that is given a new role now gives up its remembered one.
    taken = {value for value in given.values() if isinstance(value, str)}
    # Earlier releases also remembered the date order and the scale, which differ from file to file.
    columns = {role: name for role, name in (remembered or {}).items() if role in COLUMN_FIELDS}
    kept = {field: value for field, value in columns.items() if value not in taken}
    mapping = guess_mapping(table, **kept | given)
    ticked = mapping.details if "details" in given else (remembered or {}).get("details", ())
    offered = detail_columns(table, mapping) if ticked else []
    if "details" in given and (refused := [name for name in ticked if name not in offered]):
        raise UserError(
            'Column "{column}" cannot be kept: it is in use, does not sort reviews into groups, '
            "or may identify a person. These can: {columns}.",
            column=refused[0],
            columns=", ".join(offered) or "—",
        )
    return replace(mapping, details=tuple(name for name in ticked if name in offered))


def remember_mapping(workspace: Workspace, table: Table, mapping: Mapping) -> None:
    """An unused role is kept only if a person chose so: its column may be filled next time."""
    if not table.has_header:
        return
    guessed = asdict(guess_mapping(table, text=mapping.text))
    confirmed = {
        field: value
        for field, value in asdict(mapping).items()
        if field in COLUMN_FIELDS and (value is not None or guessed[field] is not None)
    }
    with workspace.db.write() as connection:
        settings.put(connection, _header_key(table), confirmed | {"details": mapping.details})


def counting_back_from(crawled_on: date | None, zone: ZoneInfo, before: Reading) -> datetime:
    """The moment from which "2 tuần trước" is counted. It stays so if the file comes again."""
    now = datetime.fromtimestamp(before.crawled_at or time.time(), zone)
    return datetime.combine(crawled_on or now.date(), now.timetz())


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
    file = readings.file_key(path, table)
    digest = hashlib.sha256(repr((file, mapping, brand, source, crawled_on, move)).encode())
    before = readings.earlier(workspace, file)
    request = Request(
        folder=secrets.token_hex(8),
        name=tidy_text(table.name),
        sheet=table.sheet,
        mapping=json.loads(json.dumps(asdict(readings.as_before(mapping, before)))),
        brand=brand,
        source=source,
        zone=zone.key,
        now=counting_back_from(crawled_on, zone, before).timestamp(),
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
        if not job or job.request != asdict(request):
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
        earlier = imports.of_origin(connection, "typed")
        import_id = earlier[0].id if earlier else imports.create(connection, "", "typed")
        settings.make_salt(connection)
        rows = RowMaker(settings.salt(connection), import_id, zone).rows([review], [Written()])
        storing.store(connection, rows, [storing.next_comment_id(connection)])
        imports.count(connection, import_id, imports.Counts(added=1))
        jobs.enqueue(connection, "")


def feed(workspace: Workspace, reviews: Sequence[Review]) -> imports.Counts:
    """Stores reviews that a program sent. Each day's make one import, which can be undone."""
    zone, batch = workspace.zone, Batch(list(reviews), 0, [], [Written()] * len(reviews), {})
    name = f"{FEED} {datetime.now(zone):%Y-%m-%d}"
    with workspace.db.write() as connection:
        deleting.delete_demo(connection)
        today = (found.id for found in imports.of_origin(connection, "api") if found.name == name)
        import_id = next(today, None) or imports.create(connection, name, "api")
        counts = Intake(zone, lambda: [batch]).store(connection, import_id, batch)
        # A job that has not begun will see these too; one that has may already be past them.
        if not any(j.title == FEED and not j.owner for j in jobs.in_state(connection, "open")):
            for failed in jobs.in_state(connection, "failed")[:-1]:
                if failed.title == FEED:  # One banner says it all.
                    jobs.dismiss(connection, failed.id)
            jobs.enqueue(connection, FEED)
    return counts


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
