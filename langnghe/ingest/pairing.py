"""Pairs new rows with stored reviews of the same text, the n-th with the n-th, surest first.

Two rows are compared on the fields that both have, and on time at the coarser precision. Rows
are grouped by which fields they have, so that each comparison is one look in a dictionary.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import Flag, auto
from itertools import product
from operator import attrgetter
from typing import Literal, NamedTuple

from db.reviews.newest import meet, period
from db.reviews.rows import DAY, checksum
from langnghe.ingest.overlap import Overlap, distinctiveness

_WRITER = ("author", "brand", "source")
_LISTING = (*_WRITER, "product", "variant")
_ALL = (*_LISTING, "stars")


class Clues(NamedTuple):
    """One way to read a row. A row may have several, such as either order of day and month."""

    of: int
    """A new row's place in its batch, or a stored comment's id."""
    import_id: int
    text: str
    has_id: bool
    is_exported: bool
    author: int | None
    brand: str
    source: str
    product: str
    variant: str | None
    stars: float | None
    instant: int
    clock: int
    """The time on the wall, as if that were UTC."""
    span: int
    """0 if it is undated."""
    approximate: bool
    is_flipped: bool = False
    is_first_format: bool = False
    is_deleted: bool = False


class _Both(Flag):
    """What two rows both have."""

    AUTHOR = auto()
    MINUTE = auto()
    MOMENT = auto()
    """A minute, or else a day and an author."""
    ONLY_A_DAY = auto()
    RANGE = auto()
    """Dates, of which one or both are relative."""
    NO_DATE = auto()
    NO_EXACT_DATE = auto()


class _Rule(NamedTuple):
    needs: _Both
    time: Literal["clock", "instant", "range", None]
    """How their times must agree."""
    fields: tuple[str, ...] = _ALL
    """Those that must be equal, if both rows have them."""
    among: Callable[[Clues, Overlap], bool] | None = None
    """How the stored row's file must stand to the new one."""
    is_flipped: bool = False


def _not_strangers(stored: Clues, files: Overlap) -> bool:
    return stored.import_id not in files.strangers


def _sharing(stored: Clues, files: Overlap) -> bool:
    if stored.import_id in files.sharing:
        return True
    if stored.is_deleted:  # Its text is gone, so it took no part in the survey.
        return distinctiveness(stored.text) > 0
    return (stored.import_id, checksum(stored.text)) in files.unmistakable


def _sharing_or_twins(stored: Clues, files: Overlap) -> bool:
    return stored.import_id in files.twins or _sharing(stored, files)


_RULES = (
    _Rule(_Both.MOMENT, "clock"),
    # Times that state their zone, read before and after the workspace changed its own.
    _Rule(_Both.MINUTE, "instant"),
    # One person at one time: under another listing, or with other stars.
    _Rule(_Both.MOMENT | _Both.AUTHOR, "clock", _WRITER),
    _Rule(_Both.ONLY_A_DAY, "clock", among=_not_strangers),
    _Rule(_Both.MOMENT, "clock", is_flipped=True),
    _Rule(_Both.ONLY_A_DAY, "clock", among=_sharing_or_twins, is_flipped=True),
    _Rule(_Both.RANGE | _Both.AUTHOR, "range"),
    _Rule(_Both.RANGE, "range", among=_not_strangers),
    # Relative dates that disagree prove nothing: a file seldom says when it was crawled.
    _Rule(_Both.NO_EXACT_DATE | _Both.AUTHOR, None),
    _Rule(_Both.NO_EXACT_DATE | _Both.AUTHOR, None, _LISTING),
    _Rule(_Both.RANGE, None, among=_sharing),
    _Rule(_Both.NO_DATE, None, among=_sharing_or_twins),
)


def pair(
    new: Iterable[Clues], stored: Iterable[Clues], files: Callable[[], Overlap]
) -> dict[int, int]:
    """Each new row that repeats a stored comment, with that comment. `files` is slow."""
    shapes = product(_by_shape(new), _by_shape(stored))
    groups = [(ours, theirs) for ours, theirs in shapes if _can_be_one(ours[0], theirs[0])]
    groups.sort(key=lambda both: _looseness(both[0][0], both[1][0]))
    paired: dict[int, int] = {}
    taken: set[int] = set()
    for rule, (ours, theirs) in product(_RULES, groups):
        a, b = ours[0], theirs[0]
        if rule.needs in _common(a, b) and rule.is_flipped == (a.is_flipped or b.is_flipped):
            waiting = [clues for clues in ours if clues.of not in paired]
            if waiting and (free := [clues for clues in theirs if clues.of not in taken]):
                _join(rule, waiting, free, files, paired, taken)
    return paired


def _join(
    rule: _Rule,
    ours: list[Clues],
    theirs: list[Clues],
    files: Callable[[], Overlap],
    paired: dict[int, int],
    taken: set[int],
) -> None:
    a, b = ours[0], theirs[0]
    fields = attrgetter("text", *(f for f in rule.fields if getattr(a, f) and getattr(b, f)))
    step = max(a.span, b.span)

    def key(clues: Clues) -> object:
        if rule.time in ("clock", "instant"):
            return fields(clues), getattr(clues, rule.time) // step
        return fields(clues)

    wanted = set(map(key, ours))
    queues: dict[object, list[Clues]] = defaultdict(list)
    for stored in theirs:
        if (found := key(stored)) in wanted and (not rule.among or rule.among(stored, files())):
            queues[found].append(stored)
    # Rows that are alike go on from where the last one stopped, or thousands would take hours.
    untried: dict[object, Iterator[Clues]] = {}
    for row in ours:
        if row.of in paired or (found := key(row)) not in queues:
            continue
        times = _period(row) if rule.time == "range" else None
        for stored in untried.setdefault((found, times), iter(queues[found])):
            if stored.of not in taken and (times is None or meet(times, _period(stored))):
                paired[row.of] = stored.of
                taken.add(stored.of)
                break


def _by_shape(clues: Iterable[Clues]) -> Iterable[list[Clues]]:
    """Those in a group have the same fields, so the first can stand for all."""
    groups = defaultdict(list)
    for c in clues:
        known = (c.author, c.brand, c.source, c.product, c.variant, c.stars)
        ways = (c.has_id, c.is_exported, c.is_flipped, c.is_first_format, c.approximate)
        groups[*map(bool, known), *ways, c.approximate or c.span].append(c)
    return groups.values()


def _can_be_one(a: Clues, b: Clues) -> bool:
    """Equal ids were paired before this, so two ids here are different ones."""
    both_have_ids = (a.has_id and b.has_id) or (a.is_exported and b.is_exported)
    is_for_another_format = a.is_first_format and not b.is_first_format
    return not (both_have_ids or (a.is_flipped and b.is_flipped) or is_for_another_format)


def _common(a: Clues, b: Clues) -> _Both:
    author = _Both.AUTHOR if a.author and b.author else _Both(0)
    if not (a.span and b.span):
        return author | _Both.NO_EXACT_DATE | _Both.NO_DATE
    if a.approximate or b.approximate:
        return author | _Both.NO_EXACT_DATE | _Both.RANGE
    if max(a.span, b.span) < DAY:
        return author | _Both.MOMENT | _Both.MINUTE
    return author | _Both.MOMENT if author else _Both.ONLY_A_DAY


def _looseness(a: Clues, b: Clues) -> tuple[int, int, int]:
    """Rows that agree on more go first, before a vaguer row can take their match."""
    shared = sum(bool(getattr(a, field) and getattr(b, field)) for field in _ALL)
    return max(a.span, b.span), -shared, -min(a.span, b.span)


def _period(clues: Clues) -> range:
    return period(clues.instant, clues.span, clues.approximate)
