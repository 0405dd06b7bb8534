"""Finds the stored review, if there is one, that each row of a batch repeats. It writes nothing."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from db.engines.database import Connection
from db.reviews import deleted_rows, rows, storing
from db.reviews.imports import Import
from db.reviews.name_ids import NameIds
from db.reviews.newest import Newest, may_agree
from db.reviews.rows import DAY, EXPORTED, ID, NO_ID, SHORT_ID, Placed, Row
from db.reviews.spacing import single_spaced
from langnghe.ingest import pairing
from langnghe.ingest.clues import ClueMaker
from langnghe.ingest.overlap import Overlap

_AS_READ = slice(Row._fields.index("key"), None)
# Between two readings of one time: a day's precision, and any two zones.
_SLACK = 3 * DAY


class Matching:
    """It knows earlier batches only from the database, so a resumed import matches alike."""

    def __init__(
        self,
        connection: Connection,
        newest: Newest,
        own: Import,
        batch: Sequence[Row],
        formerly: Sequence[Sequence[str]],
        files: Callable[[], Overlap],
    ) -> None:
        self._connection, self._newest = connection, newest
        self._batch = list(map(rows.as_compared, batch))
        self._own, self._names = own, NameIds(connection)
        self._clues = ClueMaker(self._names, newest)
        self.deleted = deleted_rows.by_comment(connection, (row.text for row in batch))
        self.stored = dict(self.deleted)
        """The rows of every comment that was looked at."""
        self._compared = _as_compared(self.stored)
        self._taken = {id for id, its_rows in self.stored.items() if self._has_own(its_rows)}
        self._found: dict[int, int] = {}
        """By a row's place in the batch, its comment. Those still `_waiting` have none yet."""

        leaders = self._repeats_within()
        self._waiting = {at: row for at, row in enumerate(self._batch) if at not in leaders}
        # Each step takes the rows that it can, the surest evidence first.
        self._last_read = self._last_reading_of_file()
        self._by_place(lambda row, was, _: row[_AS_READ] == was[_AS_READ])
        self._by_key()
        self._by_export_key()
        self._by_place(self._is_still_shared)
        self._by_text([[*map(single_spaced, texts)] for texts in formerly], files)
        # Read with other columns, a row is still the comment that only its file has made.
        self._by_place(lambda row, was, id: id in self.deleted or not self._said(id))

        self.first_new = storing.next_comment_id(connection)
        self._found |= {at: id for id, at in enumerate(self._waiting, self.first_new)}
        self.comment_ids = [self._found[leaders.get(at, at)] for at in range(len(batch))]
        self.placed = list(map(self._spaced_as_stored, self.comment_ids, batch))

    def _spaced_as_stored(self, comment_id: int, row: Row) -> Placed:
        """Other spacing is no edit, and a new text would lose the remarks that people moved."""
        for was in reversed(self.stored.get(comment_id, ())):
            if was.text == row.text:
                break
            if single_spaced(was.text) == single_spaced(row.text):
                return comment_id, row._replace(text=was.text)
        return comment_id, row

    def _repeats_within(self) -> dict[int, int]:
        """Each row that has the id, or the author and time, of an earlier one; with that one."""
        distinct: dict[int, list[int]] = defaultdict(list)
        leaders = {}
        for at, row in enumerate(self._batch):
            if row.key is None:
                continue
            for first in distinct[row.key]:
                if self._is_one(row, self._batch[first]):
                    leaders[at] = first
                    break
            else:
                distinct[row.key].append(at)
        return leaders

    def _last_reading_of_file(self) -> dict[int | None, Placed]:
        """By position, the rows that this very file gave when it was last imported."""
        file, known = self._own.reading.file, self._newest.imports.values()
        earlier = {i.id for i in known if file and i.reading.file == file} - {self._own.id}
        if not earlier or not self._batch:
            return {}
        first, last = self._batch[0].position or 0, self._batch[-1].position or 0
        self._load(rows.comments_at(self._connection, earlier, first, last))
        found = [(id, row) for id, its_rows in self._compared.items() for row in its_rows]
        found.sort(key=lambda placed: placed[1].import_id)
        return {row.position: (id, row) for id, row in found if row.import_id in earlier}

    def _by_place(self, fits: Callable[[Row, Row, int], bool]) -> None:
        for at, row in list(self._waiting.items()):
            if row.position in self._last_read:
                id, was = self._last_read[row.position]
                if id not in self._taken and fits(row, was, id):
                    self._take(at, id)

    def _is_still_shared(self, row: Row, was: Row, comment_id: int) -> bool:
        """Other columns do not part a row from the review that it shares with another file."""
        others = self._said(comment_id)
        has_other_id = row.key_kind != NO_ID and any(
            other.key_kind == row.key_kind for other in others
        )
        return row.text == was.text and bool(others) and not has_other_id

    def _by_key(self) -> None:
        """By its id, or by its author and time."""
        keys = {row.key for row in self._waiting.values() if row.key is not None}
        self._load(rows.comments_with_keys(self._connection, keys))
        with_key: dict[int | None, list[Placed]] = defaultdict(list)
        for id in self.stored:
            for row in self._said(id):
                if row.key in keys:
                    with_key[row.key].append((id, row))
        found = {}
        for at, row in self._waiting.items():
            same = [(id, was) for id, was in with_key.get(row.key, ()) if self._is_one(row, was)]
            if same:
                found[at] = _likest(row, same)
        # A few customers edit their reviews. If most seem to have, the ids were row numbers.
        odd = {at for at, (_, was) in found.items() if _shares_only_a_number(self._batch[at], was)}
        if self._own.origin != "api" and len(odd) > max(2, len(found) / 2):
            found = {at: placed for at, placed in found.items() if at not in odd}
            for at, row in self._waiting.items():
                if row.key_kind == SHORT_ID:
                    self._waiting[at] = row._replace(key_kind=NO_ID)
        for at, (id, _) in found.items():
            self._take(at, id)

    def _is_one(self, a: Row, b: Row) -> bool:
        """Whether a new row is the same review as another with its key."""
        if a.key_kind == EXPORTED:  # The first format's keys repeat.
            return (a.text, a.brand) == (b.text, b.brand)
        theirs = self._newest.imports[b.import_id]
        if not theirs.is_first_format and self._names_differ(a, b):
            return False
        if a.key_kind == NO_ID:
            return (a.text, a.utc_offset) == (b.text, b.utc_offset)
        if a.text == b.text:
            return True
        if self._own.origin == theirs.origin == "api" and bool(a.brand) != bool(b.brand):
            return False  # A program that names brands does not forget one.
        if a.author and b.author:
            return a.author == b.author
        if a.key_kind == ID or (may_agree(a, b) and max(a.span, b.span) < DAY):
            return True
        # Two shops may both have a review 9001, and to keep both is the smaller mistake.
        filed = (self._newest.current([row]) for row in (a, b))
        return not (
            b.key_kind == NO_ID or _differ(a.products, b.products) or self._names_differ(*filed)
        )

    def _names_differ(self, a: Row, b: Row) -> bool:
        loosely = self._clues.loosely
        brands_differ = _differ(loosely("brand", a.brand), loosely("brand", b.brand))
        return brands_differ or _differ(loosely("source", a.source), loosely("source", b.source))

    def _by_export_key(self) -> None:
        """Since the export, the comment may have been edited, or Excel may have changed a cell."""
        exported = {at: row for at, row in self._waiting.items() if row.key_kind == EXPORTED}
        if not exported:
            return
        keys = rows.comments_exported_as(self._connection, {r.key or 0 for r in exported.values()})
        self._load(keys)
        with_key = defaultdict(list)
        for id, its_rows in self.stored.items():
            for key in {keys.get(id), *(row.key for row in its_rows if row.key_kind == EXPORTED)}:
                with_key[key].append(id)
        for fits in (_has_same_text, _is_at_same_time):
            for at, row in exported.items():
                free = [id for id in with_key[row.key] if id not in self._taken]
                same = [
                    (id, other) for id in free for other in self._compared[id] if fits(row, other)
                ]
                if same and at in self._waiting:
                    self._take(at, _likest(row, same)[0])

    def _by_text(self, formerly: Sequence[Sequence[str]], files: Callable[[], Overlap]) -> None:
        others = [each for each in self._newest.imports.values() if each is not self._own]
        if not others or not self._waiting:
            return
        has_first_format = any(each.is_first_format for each in others)
        texts = {row.text for row in self._waiting.values()}
        if has_first_format:
            texts.update(text for at in self._waiting for text in formerly[at])
        found = rows.comments_with_texts(self._connection, texts, self._own.id, self._times())
        self._load(found)
        origins = {"file", "api", self._own.origin}
        stored = [
            clues
            for id in sorted((found | self.deleted.keys()) - self._taken)
            for clues in self._clues.of_stored(id, self._said(id), id in self.deleted)
            if clues.text in texts and self._newest.imports[clues.import_id].origin in origins
        ]
        said = {clues.text for clues in stored}
        new = [
            clues
            for at, row in self._waiting.items()
            if row.text in said or formerly[at]
            for clues in self._clues.of_new(at, row, formerly[at] if has_first_format else None)
        ]
        for at, id in pairing.pair(new, stored, files).items():
            self._take(at, id)

    def _times(self) -> range | None:
        """A week's file need not load years of "Tốt"."""
        waiting = self._waiting.values()
        if any(row.posted_at is None or row.approximate for row in waiting):
            return None
        times = [at for row in waiting for at in (row.posted_at, row.flipped_at) if at]
        return range(min(times, default=0) - _SLACK, max(times, default=0) + _SLACK)

    def _said(self, comment_id: int) -> list[Row]:
        """A reading that a later one has replaced is no evidence."""
        its_rows = self._compared[comment_id]
        return its_rows if comment_id in self.deleted else self._newest.in_force(its_rows)

    def _load(self, comment_ids: Iterable[int]) -> None:
        found = rows.of_comments(
            self._connection, self._names, set(comment_ids) - self.stored.keys()
        )
        self.stored |= found
        self._compared |= _as_compared(found)
        self._taken.update(id for id, its_rows in found.items() if self._has_own(its_rows))

    def _has_own(self, its_rows: Sequence[Row]) -> bool:
        return any(row.import_id == self._own.id for row in its_rows)

    def _take(self, at: int, comment_id: int) -> None:
        del self._waiting[at]
        self._found[at] = comment_id
        self._taken.add(comment_id)


def _as_compared(stored: dict[int, list[Row]]) -> dict[int, list[Row]]:
    return {id: list(map(rows.as_compared, its_rows)) for id, its_rows in stored.items()}


def _likest(row: Row, stored: Iterable[Placed]) -> Placed:
    """By its text, then its brand. Among equals, the oldest comment."""
    return min(stored, key=lambda s: (s[1].text != row.text, s[1].brand != row.brand, s[0]))


def _has_same_text(a: Row, b: Row) -> bool:
    return a.text == b.text


def _is_at_same_time(a: Row, b: Row) -> bool:
    return a.posted_at == b.posted_at or may_agree(a, b)


def _shares_only_a_number(a: Row, b: Row) -> bool:
    if a.key_kind != SHORT_ID or (a.author and a.author == b.author):
        return False
    is_dated = a.posted_at is not None and b.posted_at is not None
    return a.text != b.text or (
        is_dated and not (a.approximate or b.approximate or may_agree(a, b))
    )


def _differ(a: object, b: object) -> bool:
    return bool(a and b and a != b)
