"""The ways in which a day, a time of day and "two weeks ago" are written.

Every pattern applies to lower-case text without accents.
"""

import re
from datetime import time, timedelta, timezone

from langnghe.ingest.files.names import fold, unaccented

DAY = 86_400
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH_NAME = (
    r"\b(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_MONTH_NUMBER = r"(?:thang|thg|th)\.? ?(?P<month>\d\d?)(?!\d)"
# Not the minutes of 08:30 or 8h30.
_NTH = r"(?<!\d)(?<!\d[:h])(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?:[ ,/-]+(?:nam )?(?P<year>\d{4})(?!\d))"

# The one form in which the day and the month may be the other way round.
YEAR_LAST = re.compile(
    r"(?<![\d/.])(?P<day>\d\d?) ?([-/.]) ?(?P<month>\d\d?) ?\2 ?(?P<year>\d{4}|\d\d)(?![\d/])"
)
# The first that is found in a text gives its date.
DATES = [
    re.compile(r"(?<![\d/.-])(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)"),
    YEAR_LAST,
    re.compile(rf"{_NTH}-{_MONTH_NUMBER}-(?P<year>\d\d)(?!\d)"),
    re.compile(rf"{_NTH},?[ -]{_MONTH_NUMBER}{_YEAR}?"),
    re.compile(rf"{_NTH}[ -]?{_MONTH_NAME}-(?P<year>\d\d)(?!\d)"),
    re.compile(rf"{_NTH}[ -]?{_MONTH_NAME}{_YEAR}?"),
    re.compile(rf"{_MONTH_NAME} {_NTH}(?= \S+:\S+ (?:\S+ )?(?P<year>\d{{4}})$)"),  # as on X
    re.compile(rf"{_MONTH_NAME} {_NTH}(?!\d){_YEAR}?"),
    re.compile(rf"\b(?:thang|thg) (?P<month>\d\d?) {_NTH}(?!\d){_YEAR}?"),
    # A month alone.
    re.compile(rf"\b(?:thang|thg|th|t)\.? ?(?P<month>\d\d?){_YEAR}"),
    re.compile(rf"{_MONTH_NAME}{_YEAR}"),
    re.compile(r"^(?P<month>\d\d?)[/-](?P<year>\d{4})$"),
    re.compile(r"^(?P<year>\d{4})[/-](?P<month>\d\d?)$"),
]
_CLOCK = re.compile(
    r"(?:\b(?P<before>sa|ch) )?(?<![\d+])(?P<hour>\d\d?)(?::|h| gio )(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)?(?!\d) ?(?P<after>(?:[ap]\.?m|sa|ch|sang|chieu|toi)\b)?"
    r" ?(?:(?P<utc>z\b|utc|gmt)? ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b)?)"
)
_CLOCK_ALONE = re.compile(r"(?:(?:sa|ch) )?\d\d?[:h][\d:. ]+(?:[ap]m|sa|ch)?")
_UNITS = {
    **dict.fromkeys(["giay", "second", "sec", "s"], 1),
    **dict.fromkeys(["phut", "minute", "min", "m"], 60),
    **dict.fromkeys(["gio", "tieng", "hour", "hr", "h"], 3600),
    **dict.fromkeys(["ngay", "hom", "day", "d"], DAY),
    **dict.fromkeys(["tuan", "week", "wk", "w"], 7 * DAY),
    **dict.fromkeys(["thang", "month", "mo"], 2_629_800),
    **dict.fromkeys(["nam", "year", "yr", "y"], 31_557_600),
}
_ONE_TO_TEN = ["mot", "hai", "ba", "bon", "nam", "sau", "bay", "tam", "chin", "muoi"]
_COUNTS = {"a": 1, "an": 1, "one": 1, "vai": 3, "few": 3}
_COUNTS |= {word: count for count, word in enumerate(_ONE_TO_TEN, 1)}
_SPAN = rf"\b(\d{{1,3}}|(?:{'|'.join(_COUNTS)})\b) ?({'|'.join(_UNITS)})s?\b"
_AGO = re.compile(rf"{_SPAN} (?:truoc|ago)\b|cach day {_SPAN}|^{_SPAN}$")
# Each with how many days ago it is, and the unit that it is exact to.
_NAMED_AGO = [
    (re.compile(r"\b(?:hom nay|vua xong|vua moi|today|just now)\b"), 0, "day"),
    (re.compile(r"\b(?:hom qua|yesterday)\b"), 1, "day"),
    (re.compile(r"\bhom kia\b"), 2, "day"),
    (re.compile(r"\b(?:tuan truoc|last week)\b"), 7, "week"),
    (re.compile(r"\b(?:thang truoc|last month)\b"), 30, "month"),
    (re.compile(r"\b(?:nam ngoai|nam truoc|last year)\b"), 365, "year"),
]


def month_number(month: str) -> int:
    return int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1


def is_duration(cell: str) -> bool:
    return bool(re.fullmatch(_SPAN, fold(cell[:40])))


def is_clock(cell: str) -> bool:
    text = unaccented(cell[:40])
    return bool(_CLOCK_ALONE.fullmatch(text) and find_clock(text))


def find_clock(text: str) -> time | None:
    """With its zone, if the text gives one."""
    found = _CLOCK.search(text)
    if not found:
        return None
    hour, minute, second = (int(found[part] or 0) for part in ("hour", "minute", "second"))
    if (half := found["before"] or found["after"]) and hour <= 12:
        hour = hour % 12 + (0 if half[0] in "as" else 12)
    offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    if hour > 23 or minute > 59 or second > 59 or offset > timedelta(hours=14):
        return None
    zone = timezone(-offset if found["sign"] == "-" else offset)
    return time(hour, minute, second, tzinfo=zone if found["utc"] or found["sign"] else None)


def find_time_ago(text: str) -> tuple[int, int, str] | None:
    """How many seconds ago, the seconds in the unit that is counted, and the rest of the text."""
    if found := _AGO.search(text):
        count, unit = filter(None, found.groups())
        return (_COUNTS.get(count) or int(count)) * _UNITS[unit], _UNITS[unit], without(found)
    for pattern, days, unit in _NAMED_AGO:
        if found := pattern.search(text):
            return days * DAY, _UNITS[unit], without(found)
    return None


def without(found: re.Match[str]) -> str:
    return f"{found.string[: found.start()]} {found.string[found.end() :]}"
