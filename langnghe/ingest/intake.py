"""What one batch of reviews does to the workspace: worked out for a preview, or carried out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from db import settings
from db.engines.database import Connection
from db.reviews import deleted_rows, imports, reopening, storing
from db.reviews.imports import Counts, Import, Reading
from db.reviews.newest import Newest
from db.reviews.rows import Row
from langnghe.ingest import export_changes
from langnghe.ingest.evidence import make_rows
from langnghe.ingest.files import Batch
from langnghe.ingest.matching import Matching
from langnghe.ingest.overlap import WholeFile, contents


class Intake:
    """Making one changes nothing, and gives its `counts`."""

    def __init__(self, connection: Connection, own: Import, batch: Batch, file: WholeFile) -> None:
        self._own, self._batch = own, batch
        others = {id: each for id, each in imports.by_id(connection).items() if id != own.id}
        self._before = Newest(others | {own.id: replace(own, reading=Reading())})
        self._after = Newest(others | {own.id: own})
        self._rows = make_rows(batch.reviews, settings.salt(connection), own.id, file.zone)
        self._found = found = Matching(
            connection,
            self._after,
            own,
            self._rows,
            [review.former_texts for review in batch.reviews],
            lambda: file.overlap(connection, others),
        )
        self._placed = found.placed

        self._joining: dict[int, list[Row]] = defaultdict(list)
        """By stored comment, the rows that repeat it."""
        for id, row in self._placed:
            if id < found.first_new and id not in found.deleted:
                self._joining[id].append(row)
        self._unchanged = {
            id
            for id, rows in self._joining.items()
            if self._before.is_no_news(found.stored[id], rows, own.reading)
        }
        corrected, self._edited = self._changed()
        exported = {
            id: review
            for id, review in zip(found.comment_ids, batch.reviews, strict=True)
            if review.work and id not in found.deleted
        }
        self._changes = export_changes.find(connection, exported)
        counted = self._fates() + self._changes.outcomes
        counted.update(empty=batch.empty, rejected=len(batch.rejected))
        self.counts = Counts(**counted, edited=len(corrected) + len(self._edited))

    def repeated(self) -> Iterator[Row]:
        """The stored comments that its rows repeat, as they will be."""
        for id, rows in self._joining.items():
            yield self._after.current(self._found.stored[id] + rows)

    def store(self, connection: Connection) -> None:
        own, deleted = self._own, self._found.deleted
        imports.describe(connection, own.id, contents=own.reading.contents + contents(self._rows))
        deleted_rows.keep(connection, [each for each in self._placed if each[0] in deleted])
        reopening.watch(connection, own.id, self._edited)
        kept = [each for each in self._placed if each[0] not in deleted]
        storing.store(connection, kept, self._unchanged)
        export_changes.apply(connection, self._changes.work)
        imports.count(connection, own.id, self.counts)
        imports.reject(connection, own.id, self._batch.rejected)

    def _fates(self) -> Counter[str]:
        """What becomes of the rows, by the names of `Counts`."""
        fates = Counter[str]()
        known = set(self._joining)
        with_text = {id for id in known if any(row.text for row in self._found.stored[id])}
        for id, row in self._placed:
            is_deleted = id in self._found.deleted
            if not row.text:
                fates["empty"] += 1
                fates["ratings"] += not is_deleted and id not in known
            elif is_deleted or id in with_text:
                fates["duplicates"] += 1
                fates["deleted"] += is_deleted
            else:
                fates["added"] += 1
                fates["undated"] += row.posted_at is None
                with_text.add(id)
            known.add(id)
        return fates

    def _changed(self) -> tuple[list[int], list[int]]:
        """Comments that a new reading of their file corrects, and those that customers edited."""
        corrected, edited = [], []
        last_reading = self._after.replaced - self._before.replaced
        for id in self._joining.keys() - self._unchanged:
            old, new = self._found.stored[id], self._joining[id]
            if as_last_read := {_shown(row) for row in old if row.import_id in last_reading}:
                if any(row.text for row in old) and not as_last_read.issuperset(map(_shown, new)):
                    corrected.append(id)
            elif len({(row.text, row.rating) for row in old + new}) > 1:
                was, now = self._before.current(old), self._after.current(old + new)
                if was.text and (was.text != now.text or was.rating not in (None, now.rating)):
                    edited.append(id)
        return corrected, edited


def _shown(row: Row) -> object:
    names = row.brand, row.source, row.variant, frozenset(row.products), frozenset(row.details)
    return row.text, row.rating, row.posted_at, names
