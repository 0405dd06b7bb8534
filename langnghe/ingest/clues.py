"""The ways in which a row can be compared with others."""

from collections.abc import Iterator, Sequence
from typing import Any

from db.reviews.name_ids import NameIds
from db.reviews.newest import Newest
from db.reviews.rows import EXPORTED, ID, SHORT_ID, Row
from db.reviews.spacing import single_spaced
from langnghe.ingest.files.names import squashed
from langnghe.ingest.pairing import Clues

_IDS = (SHORT_ID, ID)
_TIME = ("posted_at", "flipped_at", "utc_offset", "span", "approximate")
_MAY_BE_BLANK = ("author", "brand", "source", "products", "variant")


class ClueMaker:
    def __init__(self, names: NameIds, newest: Newest) -> None:
        self._names, self._newest = names, newest
        self._loose: dict[tuple[str, str], str] = {}

    def loosely(self, kind: str, name: str) -> str:
        """Equal for names that were merged, or that differ only in how they are typed."""
        if (kind, name) not in self._loose:
            shown = self._names.shown(kind, name)
            self._loose[kind, name] = squashed(shown) or shown
        return self._loose[kind, name]

    def of_new(self, place: int, row: Row, formerly: Sequence[str] | None) -> Iterator[Clues]:
        """`formerly` has its texts as the first format stored them, if any of that is left."""
        for clues in self._ways(place, row, row.key_kind in _IDS, row.key_kind == EXPORTED):
            yield clues
            # That format kept a typed brand or source in place of the file's own.
            for text in () if formerly is None else (row.text, *formerly):
                yield clues._replace(text=text, brand="", source="", is_first_format=True)

    def of_stored(self, comment_id: int, rows: Sequence[Row], is_deleted: bool) -> Iterator[Clues]:
        """What one of a review's rows leaves out, another may say."""
        has_id = any(row.key_kind in _IDS for row in rows)
        is_exported = not is_deleted and any(row.key_kind == EXPORTED for row in rows)
        # A file may repeat one review thousands of times.
        rows = list({row._replace(position=None): 0 for row in rows}) if rows[1:] else rows
        for row in rows:
            is_first_format = self._newest.imports[row.import_id].is_first_format
            full = self._filled_in(row, rows) if len(rows) > 1 else row
            for clues in self._ways(comment_id, full, has_id, is_exported):
                if is_first_format or is_deleted:
                    clues = clues._replace(is_first_format=is_first_format, is_deleted=is_deleted)
                yield clues
                if row.key_kind == EXPORTED:  # Its names may have been typed, too.
                    yield clues._replace(brand="", source="")

    def _filled_in(self, row: Row, rows: Sequence[Row]) -> Row:
        blanks = [name for name in _MAY_BE_BLANK if not getattr(row, name)]
        known: dict[str, Any] = {}
        for other in rows:
            # The names in these may have been typed, and what was typed is no evidence.
            if other.key_kind == EXPORTED or self._newest.imports[other.import_id].is_first_format:
                continue
            known |= {name: getattr(other, name) for name in blanks if getattr(other, name)}
        timed = self._newest.best_dated([row, *rows])
        return row._replace(**known, **{name: getattr(timed, name) for name in _TIME})

    def _ways(self, of: int, row: Row, has_id: bool, is_exported: bool) -> Iterator[Clues]:
        times = [(row.posted_at, False)]
        if row.flipped_at and self._newest.imports[row.import_id].reading.order_in_doubt:
            times.append((row.flipped_at, True))
        brand, source = self.loosely("brand", row.brand), self.loosely("source", row.source)
        for product in row.products or [""]:
            # As written too, which no scale that was typed can change.
            for stars in dict.fromkeys([row.rating, row.mark or row.rating]):
                for at, is_flipped in times:
                    yield Clues(
                        of,
                        row.import_id,
                        row.text,
                        has_id,
                        is_exported,
                        row.author,
                        brand,
                        source,
                        self.loosely("product", product),
                        row.variant and single_spaced(row.variant),
                        stars,
                        at or 0,
                        (at or 0) + row.utc_offset,
                        row.span if at else 0,
                        row.approximate and bool(at),
                        is_flipped,
                    )
