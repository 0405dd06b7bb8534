"""What a review's rows say of it together. Nothing here touches the database."""

from collections.abc import Mapping, Sequence
from typing import Literal

from db.reviews.imports import Import, Reading
from db.reviews.rows import DAY, EXPORTED, Row

_SAID = slice(Row._fields.index("posted_at"), None)


class Newest:
    def __init__(self, imports: Mapping[int, Import]) -> None:
        self.imports = imports
        readings = ((id, imports[id].reading) for id in sorted(imports))
        files = {id: read.file for id, read in readings if read.file and not read.undone}
        latest = {file: id for id, file in files.items()}
        self.replaced = {id for id, file in files.items() if id != latest[file]}
        """Imports whose file was read again later, perhaps with other columns."""

    def current(self, rows: Sequence[Row]) -> Row:
        """Each field from the newest row that has it. `rows` are in the order stored."""
        if len(rows) == 1:
            typed = self.imports[rows[0].import_id].reading
            if not typed.brand and not typed.source:
                return rows[0]
        said = self.newest_first(rows)
        details = {name: value for row in reversed(said) for name, value in row.details}
        return self.best_dated(said)._replace(
            text=next((row.text for row in said if row.text), ""),
            rating=next((row.rating for row in said if row.rating), None),
            variant=next((row.variant for row in said if row.variant), None),
            reference=next((row.reference for row in said if row.reference), None),
            answered=any(row.answered for row in said),
            brand=self._name("brand", rows),
            source=self._name("source", rows),
            products=tuple(sorted({name for row in said for name in row.products})),
            details=tuple(sorted(details.items())),
        )

    def is_no_news(self, rows: Sequence[Row], more: Sequence[Row], typed: Reading) -> bool:
        """Whether more rows surely leave a review as it is, as most of an overlapping file's do."""
        first = self.imports[rows[0].import_id].reading
        return (
            all(row[_SAID] == rows[0][_SAID] for row in (*rows, *more))
            and typed.brand in (None, first.brand)
            and typed.source in (None, first.source)
            and not (typed.brand_rank or typed.source_rank)
            and bool(self.in_force(rows))
        )

    def in_force(self, rows: Sequence[Row]) -> list[Row]:
        return [row for row in rows if row.import_id not in self.replaced]

    def newest_first(self, rows: Sequence[Row]) -> list[Row]:
        """A file read again keeps its place, and an export of ours yields to the real thing."""
        said = self.in_force(rows) or list(rows)
        said = [row for row in said if row.key_kind != EXPORTED] or said
        if len(said) == 1:
            return said
        first_seen: dict[object, int] = {}
        for place, row in enumerate(rows):
            first_seen.setdefault(self._file(row), place)
        said.sort(key=lambda row: first_seen[self._file(row)])
        said.reverse()
        # An old export may be imported late. Sites that date an edit give it away.
        latest = said[0]
        for row in said:
            if (row.text, row.rating) != (latest.text, latest.rating) and _is_later(row, latest):
                latest = row
        return [latest, *(row for row in said if row is not latest)]

    def best_dated(self, rows: Sequence[Row]) -> Row:
        """The first row's time, from whichever row has that time most exactly."""
        dated = [row for row in rows if row.posted_at is not None]
        if len(dated) < 2:
            return (dated or rows)[0]

        def vagueness(row: Row) -> tuple[bool, bool, int]:
            in_doubt = row.flipped_at and self.imports[row.import_id].reading.order_in_doubt
            return row.approximate, bool(in_doubt), row.span

        first = dated[0]
        return min((r for r in dated if first.approximate or may_agree(first, r)), key=vagueness)

    def _file(self, row: Row) -> object:
        return self.imports[row.import_id].reading.file or id(row)

    def _name(self, kind: Literal["brand", "source"], rows: Sequence[Row]) -> str:
        """A later import never moves a review by itself; editing an import does."""
        in_force = {row.import_id for row in self.in_force(rows) or rows}
        offers = []
        for row in rows:
            reading = self.imports[row.import_id].reading
            if name := getattr(reading, kind) or (row.import_id in in_force and getattr(row, kind)):
                offers.append((getattr(reading, f"{kind}_rank"), row.key_kind != EXPORTED, name))
        return str(max(offers, key=lambda offer: offer[:2])[2]) if offers else ""


def period(posted_at: int, span: int, approximate: bool) -> range:
    """ "2 tuần trước" was up to a week before that; "2 ngày trước" may be a day out either way."""
    if not approximate:
        return range(posted_at, posted_at + span)
    return range(posted_at - span + 1, posted_at + (span if span <= DAY else 1))


def meet(a: range, b: range) -> bool:
    return a.start < b.stop and b.start < a.stop


def may_agree(a: Row, b: Row) -> bool:
    """Whether both are dated and could be one time, in either zone and either date order."""
    if a.posted_at is not None and a.posted_at == b.posted_at:  # By far the commonest case.
        return True
    return any(
        meet(period(ours + shift, a.span, a.approximate), period(theirs, b.span, b.approximate))
        for ours in (a.posted_at, a.flipped_at)
        if ours is not None
        for theirs in (b.posted_at, b.flipped_at)
        if theirs is not None
        for shift in (0, a.utc_offset - b.utc_offset)
    )


def _is_later(a: Row, b: Row) -> bool:
    if a.posted_at is None or b.posted_at is None or a.approximate or b.approximate:
        return False
    return a.posted_at > b.posted_at and not may_agree(a, b)
