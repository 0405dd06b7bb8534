"""What the first rows of a column look like."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property

from langnghe.ingest.files import names
from langnghe.ingest.files.cells import MISSING
from langnghe.ingest.files.date_forms import is_duration
from langnghe.ingest.files.dates import looks_like_date, survey_reader
from langnghe.ingest.files.names import Match
from langnghe.ingest.files.own_words import says_nothing
from langnghe.ingest.files.stars import read_stars, word_off_the_scale
from langnghe.ingest.files.table import Table

_TESTED_CELLS = 60
_NUMBER = re.compile(r"[-+]?\d[\d.,:]*(?:[eE][-+]?\d+)?")


def is_value(cell: str) -> bool:
    """A number, stars, a date or a link: something that no column is called."""
    cell = cell.strip()
    if cell.startswith(("http://", "https://")) or _NUMBER.fullmatch(cell):
        return True
    # Read strictly, since "Số sao (1-5)" is a name and "đẹp, 5 sao" is a comment.
    starts_so = len(cell) < 40 and not cell[:1].isalpha() and len(cell.split()) <= 2
    return (starts_so and read_stars(cell) is not None) or looks_like_date(cell)


def value_columns(rows: list[list[str]]) -> set[int]:
    """The positions of the columns that mostly hold values."""
    lead = Counter[int]()
    for cells in rows[:50]:
        for at, cell in enumerate(cells):
            if cell.strip():
                lead[at] += 1 if is_value(cell) else -1
    return {at for at in lead if lead[at] > 0}


class Profile:
    def __init__(self, name: str, cells: list[str], *, label: str, named: bool) -> None:
        self.name = name
        # The part of the name that tells this column from the others.
        self.label = label
        # Made-up names must not be taken for evidence.
        self.named = named and not re.fullmatch(r"(?:column_)?\d+", name)
        self.roles = names.exact_roles(label)
        self.cells = cells
        self.filled = [cell for cell in cells if cell.lower() not in MISSING]
        self.distinct = set(self.filled)
        self.variety = len(self.distinct) / max(1, len(self.filled))
        # Over distinct cells, so that a long product name on every row counts once.
        self.words = sum(len(cell.split()) for cell in self.distinct)
        # Whether it names the place or product that is reviewed, which other columns help to tell.
        self.names_listing = False
        self._tested = self.filled[:: 1 + len(self.filled) // _TESTED_CELLS]

    def match(self, role: str) -> Match:
        return names.match_name(self.label, role)

    def rank(self, role: str) -> int:
        return names.rank(self.label, role)

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self._tested) / max(1, len(self._tested))

    @cached_property
    def is_wordy(self) -> bool:
        return self.share(lambda cell: not is_value(cell) and cell[0] not in "[{") >= 0.5

    @cached_property
    def holds_links(self) -> bool:
        return self.share(lambda cell: re.fullmatch(r"(?:https?://|www\.)\S+", cell)) > 0.5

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
    def stars(self) -> list[float]:
        """Empty unless a fair share of the cells can be ratings."""
        read = filter(None, map(read_stars, self._tested))
        found = [stars.value for stars in read if stars.value <= 100]
        enough = 0.3 if self.match("rating") == Match.EXACT else 0.7
        is_read = len(found) >= enough * len(self._tested) and not word_off_the_scale(self.filled)
        return found if is_read else []


def profiles(table: Table) -> list[Profile]:
    labels = names.without_shared_prefix(table.columns) if table.has_header else table.columns
    return [
        Profile(name, table.sample[name], label=label, named=table.has_header)
        for name, label in zip(table.columns, labels, strict=True)
    ]
