"""What the first rows of a column look like."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property

from langnghe.ingest.files.date_forms import find_clock, is_duration
from langnghe.ingest.files.dates import Moment, looks_like_date, survey_reader
from langnghe.ingest.files.layout import is_value
from langnghe.ingest.files.names import (
    Match,
    exact_roles,
    match_name,
    rank,
    unaccented,
    without_shared_prefix,
)
from langnghe.ingest.files.own_words import says_nothing
from langnghe.ingest.files.stars import Stars, read_stars
from langnghe.ingest.files.table import Table
from langnghe.ingest.files.texts import MISSING

_TESTED_CELLS = 60
_CLOCK_ALONE = re.compile(r"(?:(?:sa|ch) )?\d\d?[:h][\d:. ]+(?:[ap]m|sa|ch)?")


class Profile:
    def __init__(self, name: str, cells: list[str], *, label: str, named: bool) -> None:
        self.name = name
        # The part of the name that tells this column from the others.
        self.label = label
        self.cells = cells
        self.filled = [cell for cell in cells if cell.lower() not in MISSING]
        # Made-up names must not be taken for evidence.
        self.named = named and not re.fullmatch(r"(?:column_)?\d+", name)
        self.roles = exact_roles(label)
        # Whether it names the place or product that is reviewed, which other columns help to tell.
        self.names_listing = False
        self._step = 1 + len(self.filled) // _TESTED_CELLS

    def match(self, role: str) -> Match:
        return match_name(self.label, role)

    def rank(self, role: str) -> int:
        return rank(self.label, role)

    def share(self, test: Callable[[str], object]) -> float:
        tested = self.filled[:: self._step]
        return sum(bool(test(cell)) for cell in tested) / max(1, len(tested))

    @cached_property
    def is_wordy(self) -> bool:
        return self.share(lambda cell: not is_value(cell) and cell[0] not in "[{") >= 0.5

    @cached_property
    def words(self) -> int:
        """Counted over distinct cells, so that a long product name on every row counts once."""
        return sum(len(cell.split()) for cell in set(self.filled))

    @cached_property
    def variety(self) -> float:
        return len(set(self.filled)) / max(1, len(self.filled))

    @cached_property
    def holds_links(self) -> bool:
        return self.share(lambda cell: re.fullmatch(r"(?:https?://|www\.)\S+", cell)) > 0.5

    @cached_property
    def holds_clocks(self) -> bool:
        plain = map(unaccented, self.filled[:: self._step])
        clocks = sum(bool(_CLOCK_ALONE.fullmatch(cell) and find_clock(cell)) for cell in plain)
        return clocks > len(self.filled[:: self._step]) / 2

    @cached_property
    def holds_choices(self) -> bool:
        """A form's ticked boxes: a few phrases that come again and again, alone or in lists."""
        answers = [cell for cell in self.filled if not says_nothing(cell)]
        ticks = Counter(part for cell in answers for part in set(re.split(r"[,;] ?|\n", cell)))
        repeated = [count for count in ticks.values() if count > 1]
        return len(repeated) <= 20 and sum(repeated) > 0.7 * ticks.total()

    @cached_property
    def holds_dates(self) -> bool:
        # "2 tuần" is how Facebook dates a comment, and how long anything else lasted.
        if self.match("date") < Match.EXACT and self.share(is_duration) > 0.5:
            return False
        if self.match("date") > Match.NONE:
            reader = survey_reader()
            enough = 0.01 if self.match("date") == Match.EXACT else 0.5
            return self.share(lambda cell: reader.read(cell).posted_at) >= enough
        if self.share(lambda cell: re.fullmatch(r"[\d.,]+", cell) and cell.count(".") < 2) > 0.5:
            # Prices look like Excel's days, and ids like Unix times.
            return not self.named and self.share(lambda c: len(c) > 9 and looks_like_date(c)) > 0.9
        return self.share(looks_like_date) > 0.6

    @cached_property
    def moments(self) -> list[Moment]:
        return list(map(survey_reader().read, self.cells[:200]))

    @cached_property
    def stars(self) -> list[Stars]:
        """Empty unless a fair share of the cells can be ratings."""
        tested = self.filled[:: self._step]
        found = [stars for cell in tested if (stars := read_stars(cell)) and stars.value <= 100]
        enough = 0.3 if self.match("rating") == Match.EXACT else 0.7
        return found if len(found) >= enough * len(tested) else []

    @cached_property
    def counts_rows(self) -> bool:
        starts = ([str(first + n) for n in range(len(self.cells))] for first in (0, 1))
        return len(self.cells) > 2 and self.cells in starts


def profiles(table: Table) -> list[Profile]:
    labels = without_shared_prefix(table.columns) if table.has_header else table.columns
    return [
        Profile(name, table.sample[name].tolist(), label=label, named=table.has_header)
        for name, label in zip(table.columns, labels, strict=True)
    ]
