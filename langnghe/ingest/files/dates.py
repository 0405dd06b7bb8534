"""Reads a column of dates, in whatever mixture of forms it has."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple

from langnghe.ingest.files import date_forms as forms
from langnghe.ingest.files.date_forms import DAY
from langnghe.ingest.files.names import unaccented

# Earlier dates are placeholders, such as 1970-01-01 and 30/11/-0001.
_EARLIEST = datetime(1995, 1, 1, tzinfo=UTC).timestamp()
_EXCEL_EPOCH = datetime(1899, 12, 30)
_NUMBER = re.compile(r"(\d+(?:[.,]\d+)?(?:e\+?\d\d?)?)( \d\d?:\d\d.*)?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]|$)")
_DAY_AND_CLOCK = re.compile(
    r"(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}) ([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?"
)
_MIDNIGHT = re.compile(r"[ T]0?0:00(?::00)?$")


class Moment(NamedTuple):
    posted_at: int | None = None
    """Unix seconds."""
    approximate: bool = False
    precision: int = 1
    """The seconds that the time as written spans: 1, 60, a day, or the week of "2 tuần trước"."""
    flipped_at: int | None = None
    """With day and month the other way round, if it can be read so."""


UNDATED = Moment()


class DateReader:
    """Also notes what the cells that it has read say about the order of day and month."""

    def __init__(self, *, zone: tzinfo, now: datetime, day_first: Callable[[], bool]) -> None:
        self._zone, self._now, self._day_first = zone, now.astimezone(zone), day_first
        self._latest = now.timestamp() + 366 * DAY
        self._read_any = lru_cache(maxsize=10_000)(self._read_any_form)
        self._midnight = cache(self._find_midnight)
        # How many days could be read only "day first", only "month first", or in "either" way.
        self.orders = Counter[str]()
        self.counted_back = False

    def read(self, cell: str) -> Moment:
        # A million distinct times share a few thousand days, so each day is worked out once.
        if found := _DAY_AND_CLOCK.fullmatch(cell):
            day, hours, minutes, seconds = found.groups("0")
            midnight, _, _, flipped = self._midnight(day)
            if midnight:
                since = int(hours) * 3600 + int(minutes) * 60 + int(seconds)
                return Moment(midnight + since, False, span_of(since), flipped and flipped + since)
        with suppress(ValueError):
            if _ISO.match(cell):
                return self._at(datetime.fromisoformat(cell))
            if len(cell) in (10, 13) and cell.isdecimal():
                return self._in_range(int(cell[:10]))
        return self._read_any(cell)

    def read_with_time(self, day: str, clock: str) -> Moment:
        if clock.startswith(("0.", "0,")) and clock[2:].isdecimal():  # Excel's share of a day
            clock = str(timedelta(seconds=round(float("0." + clock[2:]) * DAY)))
        moment = self.read(f"{_MIDNIGHT.sub('', day)} {clock}") if clock else UNDATED
        return moment if moment.posted_at else self.read(day)

    def _find_midnight(self, day: str) -> Moment:
        """Undated if the clocks change that day, as its times cannot be counted from midnight."""
        start = self._read_any_form(day)
        for midnight in filter(None, (start.posted_at, start.flipped_at)):
            if datetime.fromtimestamp(midnight + DAY, self._zone).time() != time.min:
                return UNDATED
        return start

    def _read_any_form(self, cell: str) -> Moment:
        text = " ".join(unaccented(cell[:300]).split())
        try:
            if number := _NUMBER.fullmatch(text):
                return self._from_number(number[1], number[2] or "")
            for form in forms.DATES:
                if found := form.search(text):
                    return self._from_date(found)
            return self._from_time_ago(text)
        except (ValueError, OverflowError):
            return UNDATED

    def _from_date(self, found: re.Match[str]) -> Moment:
        year, month = int(found["year"] or 0), forms.month_number(found["month"])
        if "day" not in found.re.groupindex:
            start = datetime(year, month, 1, tzinfo=self._zone)
            return self._in_range(start.timestamp(), 31 * DAY, approximate=True)
        day, rest = int(found["day"]), forms.without(found)
        if not found["year"]:  # Facebook leaves the year out of recent dates.
            self.counted_back = True
            year = self._now.year - ((month, day) > (self._now.month, self._now.day))
            return self._at(datetime(year, month, day), rest, approximate=True)
        if len(found["year"]) == 2:
            year += 2000
        if found.re is forms.YEAR_LAST and day != month:
            return self._in_either_order(day, month, year, rest)
        return self._at(datetime(year, month, day), rest)

    def _in_either_order(self, first: int, second: int, year: int, rest: str) -> Moment:
        order = "day first" if first > 12 else "month first" if second > 12 else "either"
        day_first = self._day_first() if order == "either" else order == "day first"
        month, day = (second, first) if day_first else (first, second)
        moment = self._at(datetime(year, month, day), rest)
        self.orders[order] += 1
        if order != "either":
            return moment
        return moment._replace(flipped_at=self._at(datetime(year, day, month), rest).posted_at)

    def _from_time_ago(self, text: str) -> Moment:
        if not (found := forms.find_time_ago(text)):
            return UNDATED
        self.counted_back = True
        seconds, unit, rest = found
        if forms.find_clock(rest):
            return self._at(self._now - timedelta(days=seconds // DAY), rest, approximate=True)
        return self._in_range(self._now.timestamp() - seconds, unit, approximate=True)

    def _from_number(self, digits: str, clock: str) -> Moment:
        number = float(digits.replace(",", "."))
        if number < 100_000:
            return self._at(_EXCEL_EPOCH + timedelta(seconds=round(number * DAY)), clock)
        if len(digits) in (8, 14) and digits.startswith("20") and digits.isdecimal():
            return self._at(datetime.strptime(digits.ljust(14, "0"), "%Y%m%d%H%M%S"), clock)
        # Excel's 1.7E+12 has lost the day along with its digits.
        rounded = "e" in digits and digits.index("e") < 11
        while 1e11 < number < 1e19:  # milliseconds, microseconds or nanoseconds
            number /= 1000
        if not rounded:
            return self._in_range(number)
        return self._in_range(number, 10 ** min(9, 11 - digits.index("e")), approximate=True)

    def _at(self, day: datetime, rest: str = "", *, approximate: bool = False) -> Moment:
        """On that day, at the time that the rest of its cell gives, if it gives one."""
        if rest and (clock := forms.find_clock(rest)):
            day = datetime.combine(day, clock)
        aware = day if day.tzinfo else day.replace(tzinfo=self._zone)
        span = span_of(day.hour * 3600 + day.minute * 60 + day.second)
        return self._in_range(aware.timestamp(), span, approximate)

    def _in_range(self, seconds: float, span: int = 1, approximate: bool = False) -> Moment:
        known = _EARLIEST <= seconds <= self._latest
        return Moment(int(seconds), approximate, span) if known else UNDATED


def span_of(since_midnight: int) -> int:
    """Zeros at the end say nothing, as Excel and pandas pad days and minutes with them."""
    return 1 if since_midnight % 60 else 60 if since_midnight else DAY


def survey_reader() -> DateReader:
    """For questions about a column that depend on neither the zone nor the time of the import."""
    return DateReader(zone=UTC, now=datetime.now(UTC), day_first=lambda: True)


def looks_like_date(cell: str) -> bool:
    """A date with at most a word or two beside it, unlike a comment that mentions one."""
    if len(cell) > 120 or len(cell := cell.partition("|")[0]) > 45:
        return False
    words = re.findall(r"[^\W\d]{2,}", cell)
    few = len(words) <= (4 if re.search(r"\d{4}", cell) else 3)
    said = re.search(r"\d|(?:trước|ago|qua|nay|xong|day)\s*$", cell)
    return bool(few and said) and survey_reader().read(cell.strip()).posted_at is not None
