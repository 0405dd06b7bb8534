"""Corrects an import in place, keeping every status, note and correction."""

from collections import Counter, defaultdict
from itertools import product

from db import jobs
from db.engines.database import Connection
from db.reviews import correcting, imports, names
from db.reviews.imports import Holding, Import
from db.reviews.name_ids import NameIds
from langnghe.ingest.files import tidy_text
from langnghe.ingest.files.stars import rating
from langnghe.workspace import Workspace
from sentiment_core import UserError

_TYPOS = 0.05


def edit_import(
    workspace: Workspace,
    import_id: int,
    *,
    brand: str | None = None,
    source: str | None = None,
    day_first: bool | None = None,
    rating_scale: int | None = None,
) -> None:
    """None leaves a thing as it is. A blank brand or source goes back to the file's own column."""
    with workspace.db.write() as connection:
        edited = imports.get(connection, import_id)
        readings = imports.of_file(connection, edited.reading.file) or [edited]
        ids = [each.id for each in readings]
        if any(job.import_id in ids for job in jobs.in_state(connection, "open")):
            raise UserError("This import is not finished. Wait for it, and then edit it.")
        if edited.is_first_format and (day_first is not None or rating_scale):
            raise UserError(
                "An earlier release made this import, and did not keep its dates and ratings as "
                "written. Import its file again with the right choice."
            )
        if typed := tidy_text(brand or ""):
            shown = NameIds(connection).shown("brand", typed)
            held = imports.holdings(connection, import_id)
            names.keep_marks(connection, "brand", {part.brand: shown for part in held})
        # It is the file that is corrected, however many times it was imported.
        for kind, name in (("brand", brand), ("source", source)):
            for id in ids if name is not None else ():
                correcting.file_under(connection, id, kind, tidy_text(name or "") or None)
        if day_first is not None:
            _set_order(connection, readings, day_first)
        if rating_scale is not None:
            _set_scale(connection, readings, rating_scale)
        correcting.take_effect(connection, ids)


def _set_order(connection: Connection, readings: list[Import], day_first: bool) -> None:
    doubtful = [each for each in readings if each.reading.day_first is not None]
    if not doubtful:
        raise UserError("No date in this import can be read both day first and month first.")
    for each in doubtful:
        if each.reading.day_first != day_first:
            correcting.flip_dates(connection, each.id)
        imports.describe(connection, each.id, day_first=day_first, order_in_doubt=False)


def _set_scale(connection: Connection, readings: list[Import], scale: int) -> None:
    rated = [each for each in readings if each.reading.rating_scale]
    if not rated:
        raise UserError("This import has no ratings, so it has no scale.")
    if correcting.share_above(connection, rated[0].id, scale) > _TYPOS:
        raise UserError(
            "This import has ratings above {scale}, so that is not its scale.", scale=scale
        )
    for each in rated:
        correcting.rescale(connection, each.id, lambda mark: rating(str(mark), scale))
        imports.describe(connection, each.id, rating_scale=scale)


def filed_elsewhere(
    workspace: Workspace, found: Import, held: list[Holding]
) -> dict[str, Counter[str]]:
    """For a typed brand or source: the other names that its reviews were already in under."""
    with workspace.db.read() as connection:
        shown = NameIds(connection).shown
    elsewhere: dict[str, Counter[str]] = defaultdict(Counter)
    for kind, part in product(("brand", "source"), held):
        typed, other = getattr(found.reading, kind), getattr(part, kind)
        if typed and other != shown(kind, typed):
            elsewhere[kind][other] += part.comments + part.ratings
    return elsewhere
