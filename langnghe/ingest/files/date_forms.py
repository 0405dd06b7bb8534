"""The ways in which a day, a time of day and "two weeks ago" are written."""

import re
from datetime import timedelta
from typing import NamedTuple

from langnghe.ingest.files.names import fold

DAY = 86_400
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH_NAME = (
    r"\b(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_NTH = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:[ ,/-]+(?:nam )?(?P<year>\d{4})(?!\d))?"

# These patterns apply to lower-case text without accents.
YEAR_FIRST = re.compile(r"(?<![\d/.-])(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)")
YEAR_LAST = re.compile(r"(?<![\d/.])(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d/])")
_WORDED = [
    re.compile(rf"{_NTH},? (?:thang|thg|th)\.? ?(?P<month>\d\d?)(?!\d){_YEAR}"),
    re.compile(rf"{_NTH}[ -]?{_MONTH_NAME}(?:-(?P<short_year>\d\d)(?!\d))?{_YEAR}"),
    re.compile(rf"{_MONTH_NAME} {_NTH}(?!\d){_YEAR}"),
    re.compile(rf"\b(?:thang|thg) (?P<month>\d\d?) {_NTH}(?!\d){_YEAR}"),
]
_MONTH_ALONE = [
    re.compile(r"\b(?:thang|thg|th|t)\.? ?(?P<month>\d\d?)[ ,/-]+(?:nam )?(?P<year>\d{4})(?!\d)"),
    re.compile(rf"{_MONTH_NAME}[ ,-]+(?P<year>\d{{4}})(?!\d)"),
    re.compile(r"^(?P<month>\d\d?)[/-](?P<year>\d{4})$"),
    re.compile(r"^(?P<year>\d{4})[/-](?P<month>\d\d?)$"),
]
_CLOCK = re.compile(
    r"(?:\b(?P<before>sa|ch) )?(?<![\d+])(?P<hour>\d\d?)(?::|h| gio )(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)?(?!\d) ?(?P<after>(?:[ap]\.?m|sa|ch|sang|chieu|toi)\b)?"
    r" ?(?:(?P<utc>z\b|utc|gmt)? ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b)?)"
)
_UNITS = {
    name: seconds
    for names, seconds in {
        "giay second sec s": 1,
        "phut minute min m": 60,
        "gio tieng hour hr h": 3600,
        "ngay hom day d": DAY,
        "tuan week wk w": 7 * DAY,
        "thang month mo": 2_629_800,
        "nam year yr y": 31_557_600,
    }.items()
    for name in names.split()
}
_COUNTS = {"a": 1, "an": 1, "one": 1, "vai": 3, "few": 3} | {
    word: count
    for count, word in enumerate(
        ["mot", "hai", "ba", "bon", "nam", "sau", "bay", "tam", "chin", "muoi"], 1
    )
}
_SPAN = rf"\b(\d{{1,3}}|(?:{'|'.join(_COUNTS)})\b) ?({'|'.join(_UNITS)})s?\b"
_AGO = re.compile(rf"{_SPAN} (?:truoc|ago)\b|cach day {_SPAN}|^{_SPAN}$")
_NAMED_AGO = {
    re.compile(rf"\b(?:{phrases})\b"): (timedelta(days=days), _UNITS[unit])
    for phrases, (days, unit) in {
        "hom nay|vua xong|vua moi|today|just now": (0, "day"),
        "hom qua|yesterday": (1, "day"),
        "hom kia": (2, "day"),
        "tuan truoc|last week": (7, "week"),
        "thang truoc|last month": (30, "month"),
        "nam ngoai|nam truoc|last year": (365, "year"),
    }.items()
}


class Clock(NamedTuple):
    since_midnight: timedelta
    utc_offset: timedelta | None


def full_year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def find_worded_day(text: str) -> tuple[int | None, int, int, str] | None:
    """Year (if any), month and day of "14 thang 3, 2025" or "mar 14", and the other text."""
    for pattern in _WORDED:
        if found := pattern.search(text):
            year = found["year"] or found.groupdict().get("short_year")
            if not year and (last := re.search(r"[+-]\d{4} (\d{4})$", text)):  # as on X
                year = last[1]
            return (
                full_year(year) if year else None,
                _month_number(found["month"]),
                int(found["day"]),
                without(found),
            )
    return None


def find_month(text: str) -> tuple[int, int] | None:
    """Year and month of "thg 4 2021" or "april 2021"."""
    found = next(filter(None, (pattern.search(text) for pattern in _MONTH_ALONE)), None)
    return (int(found["year"]), _month_number(found["month"])) if found else None


def _month_number(month: str) -> int:
    return int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1


def is_duration(cell: str) -> bool:
    return bool(re.fullmatch(_SPAN, fold(cell[:40])))


def find_clock(text: str) -> Clock | None:
    found = _CLOCK.search(text)
    if not found:
        return None
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if (half := found["before"] or found["after"]) and hour <= 12:
        hour = hour % 12 + (0 if half[0] in "as" else 12)
    offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    if hour > 23 or minute > 59 or second > 59 or offset > timedelta(hours=14):
        return None
    return Clock(
        timedelta(hours=hour, minutes=minute, seconds=second),
        (-offset if found["sign"] == "-" else offset) if found["utc"] or found["sign"] else None,
    )


def find_time_ago(text: str) -> tuple[timedelta, int, str] | None:
    """How long ago, the seconds in the unit that it is counted in, and the rest of the text."""
    if found := _AGO.search(text):
        count, unit = filter(None, found.groups())
        ago = timedelta(seconds=(_COUNTS.get(count) or int(count)) * _UNITS[unit])
        return ago, _UNITS[unit], without(found)
    for pattern, (ago, seconds) in _NAMED_AGO.items():
        if found := pattern.search(text):
            return ago, seconds, without(found)
    return None


def without(found: re.Match[str]) -> str:
    return f"{found.string[: found.start()]} {found.string[found.end() :]}"
