"""What one batch of reviews does to the workspace: worked out for a preview, or carried out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from db import settings
from db.engines.database import Connection
from db.reviews import deleted_rows, imports, reopening, storing
from db.reviews.imports import Counts, Import
from db.reviews.newest import Newest
from db.reviews.rows import Row
from langnghe.ingest import export_changes, overlap
from langnghe.ingest.evidence import RowMaker
from langnghe.ingest.files import Batch
from langnghe.ingest.matching import Matching

_SHOWN = ("text", "rating", "posted_at", "brand", "source", "products", "variant", "details")


@dataclass(frozen=True)
class Outcome:
    counts: Counts
    rows: Sequence[Row] = ()
    comment_ids: Sequence[int] = ()
    deleted: frozenset[int] = frozenset()
    unchanged: frozenset[int] = frozenset()
    rewritten: Sequence[int] = ()
    """Comments that their customers have edited."""
    changes: export_changes.Changes | None = None
    filed_under: Callable[[], Iterable[Row]] = tuple
    """The stored comments that it repeats, as they will be."""


class Intake:
    """For one import. `whole_file` reads all its batches afresh, should matching need them."""

    def __init__(self, zone: ZoneInfo, whole_file: Callable[[], Iterable[Batch]]) -> None:
        self._zone, self._whole_file = zone, whole_file
        self._maker: RowMaker | None = None
        self._overlap: tuple[set[int], overlap.Overlap] | None = None

    def work_out(self, connection: Connection, own: Import, batch: Batch) -> Outcome:
        unread = Counts(empty=batch.empty, rejected=len(batch.rejected))
        if not batch.reviews:
            return Outcome(unread)
        others = imports.by_id(connection)
        others.pop(own.id, None)
        maker = self._maker = self._maker or RowMaker(settings.salt(connection), own.id, self._zone)

        def files() -> overlap.Overlap:
            if not self._overlap or self._overlap[0] != others.keys():
                whole = (
                    (
                        maker.rows(b.reviews, b.written),
                        [t for said in b.formerly.values() for t in said],
                    )
                    for b in self._whole_file()
                )
                self._overlap = set(others), overlap.survey(connection, whole, others)
            return self._overlap[1]

        rows, after = maker.rows(batch.reviews, batch.written), Newest(others | {own.id: own})
        found = Matching(connection, after, rows, batch.formerly, files)
        counted, joining = _count(rows, found)
        before = Newest(others | {own.id: replace(own, reading=imports.Reading())})
        unchanged = {
            id for id in joining if before.is_no_news(found.stored[id], joining[id], own.reading)
        }
        changing = {id: joining[id] for id in joining.keys() - unchanged}
        corrected, rewritten = _edits(changing, found, before, after)
        exported = {
            id: (review, written)
            for id, review, written in zip(
                found.comment_ids, batch.reviews, batch.written, strict=True
            )
            if written.work and id not in found.deleted
        }
        changes = export_changes.find(connection, exported)
        counted["empty"] += unread.empty
        counts = replace(
            unread, edited=len(corrected) + len(rewritten), **counted, **changes.outcomes
        )
        return Outcome(
            counts,
            rows,
            found.comment_ids,
            frozenset(found.deleted),
            frozenset(unchanged),
            rewritten,
            changes,
            lambda: (after.current(found.stored[id] + joining[id]) for id in joining),
        )

    def store(self, connection: Connection, import_id: int, batch: Batch) -> Counts:
        settings.make_salt(connection)
        own = imports.get(connection, import_id)
        outcome = self.work_out(connection, own, batch)
        rows, ids = outcome.rows, outcome.comment_ids
        imports.describe(
            connection, import_id, contents=own.reading.contents + overlap.contents(rows)
        )
        if outcome.deleted:
            placed = list(zip(ids, rows, strict=True))
            deleted_rows.keep(connection, [each for each in placed if each[0] in outcome.deleted])
            rows = [row for id, row in placed if id not in outcome.deleted]
            ids = [id for id in ids if id not in outcome.deleted]
        reopening.watch(connection, import_id, outcome.rewritten)
        storing.store(connection, rows, ids, outcome.unchanged)
        if outcome.changes:
            export_changes.apply(connection, outcome.changes.work)
        imports.count(connection, import_id, outcome.counts)
        imports.reject(connection, import_id, batch.rejected)
        return outcome.counts


def _count(rows: Sequence[Row], found: Matching) -> tuple[Counter[str], dict[int, list[Row]]]:
    """What became of the rows, and those that join each stored comment."""
    outcomes: list[str] = []
    joining = defaultdict(list)
    has_text: dict[int, bool] = {}
    for id, row in zip(found.comment_ids, rows, strict=True):
        if id in found.deleted:
            outcomes += ["duplicates", "deleted"] if row.text else ["empty"]
            continue
        if id < found.first_new:
            joining[id].append(row)
            has_text.setdefault(id, any(stored.text for stored in found.stored[id]))
        if not row.text:
            outcomes += ["empty"] if id in has_text else ["empty", "ratings"]
            has_text.setdefault(id, False)
        elif has_text.get(id):
            outcomes.append("duplicates")
        else:
            outcomes += ["added"] if row.posted_at is not None else ["added", "undated"]
            has_text[id] = True
    return Counter(outcomes), joining


def _edits(
    joining: dict[int, list[Row]], found: Matching, before: Newest, after: Newest
) -> tuple[list[int], list[int]]:
    """The comments that another reading of their file corrects, and those that customers edited."""
    corrected, rewritten = [], []
    replaced = after.replaced - before.replaced
    reached = max((row.position or 0 for new in joining.values() for row in new), default=0)
    for id, new in joining.items():
        # The earlier reading's rows from further down the file have not been read again yet.
        old = [
            row
            for row in found.stored[id]
            if row.import_id not in replaced or (row.position or 0) <= reached
        ] or found.stored[id]
        is_reread = any(row.import_id in replaced for row in old)
        if not is_reread and len({(row.text, row.rating) for row in old + new}) == 1:
            continue
        was, now = before.current(old), after.current(old + new)
        if not was.text:
            continue
        if is_reread:
            if any(getattr(was, field) != getattr(now, field) for field in _SHOWN):
                corrected.append(id)
        elif was.text != now.text or (was.rating and was.rating != now.rating):
            rewritten.append(id)
    return corrected, rewritten
