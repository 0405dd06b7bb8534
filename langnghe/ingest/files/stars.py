"""Ratings as people and exports write them."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from langnghe.ingest.files.cells import MISSING
from langnghe.ingest.files.names import fold

_NUMBER = r"\d+(?:[.,]\d+)?(?:e[-+]?\d+)?"
_RATING = re.compile(
    rf"(?:[^\d\-]{{1,24}}[ :]|[★⭐])?\+?(?P<value>{_NUMBER})"
    rf"(?:\s*(?:sao|stars?|điểm)?\s*(?:/|trên|tren|out of|of)\s*(?P<scale>{_NUMBER}))?"
    r"(?:\s*(?:[★⭐*]+|(?:sao|stars?|điểm|diem|bubbles?|bong bóng)\b[,.]?))?"
    r"(?:\s*[-–:(]\s*[^\W\d]\D*)?"
)
_WORDS = {
    word: value
    for words in ("one two three four five", "mot hai ba bon nam")
    for value, word in enumerate(words.split(), 1)
}
_IN_WORDS = re.compile(r"(one|two|three|four|five)(?: stars?)?|(mot|hai|ba|bon|nam) sao")
# The five steps of a form's scale, which Tiki gives as titles too. Not "tốt" or "tệ", whose
# places differ from one scale to another.
_SATISFACTION = re.compile(
    r"(?P<very>(?:cuc k[iy]|rat|vo cung|hoan toan|very|extremely) )?"
    r"(?P<not>khong |dis|un)?(?:hai long|satisfied)|(?P<middle>binh thuong|neutral)"
)
# The class of the picture that a site draws: bubble_40 on Tripadvisor, a-star-4-5 on Amazon.
_STYLE = re.compile(
    r"(?:[\w -]*[ _-])?(?:bubble|stars?|rating)[_-]([0-5])[_-]?([05])?(?: [\w -]+)?"
)
# Booking.com's wording, whose scores are out of ten. Crawlers often catch the number twice.
_SCORED = re.compile(r"(?:đạt điểm|scored):? (\d\d?(?:[.,]\d)?)(?:\s+\1)?")
_STAR_SIGNS = re.compile(r"([★⭐🌟*]+)[☆✩]*")


class Stars(NamedTuple):
    value: float
    # Known only where the cell says it, as in 8/10.
    scale: float | None


def read_stars(cell: str) -> Stars | None:
    if len(cell) > 60:
        return None
    cell = unicodedata.normalize("NFKC", cell).replace("\ufe0f", "").strip().lower()
    if signs := _STAR_SIGNS.fullmatch(cell.replace(" ", "")):
        return Stars(len(signs[1]), None)
    if found := _STYLE.fullmatch(cell):
        return Stars(float(f"{found[1]}.{found[2] or 0}"), 5)
    if found := _SCORED.fullmatch(cell):
        return Stars(float(found[1].replace(",", ".")), 10)
    if found := _RATING.fullmatch(cell):
        value, scale = (float(n.replace(",", ".")) if n else None for n in found.groups())
        return Stars(value or 0, scale)
    if found := _IN_WORDS.fullmatch(words := fold(cell)):
        return Stars(_WORDS[found[1] or found[2]], 5)
    if found := _SATISFACTION.fullmatch(words):
        steps = 0 if found["middle"] else 2 if found["very"] else 1
        return Stars(3 - steps if found["not"] else 3 + steps, 5)
    return None


def word_off_the_scale(cells: list[str]) -> str | None:
    """Among ratings in words, one that is unread. To read only the others would skew the mean."""
    counts = Counter(cell for cell in cells if cell.lower() not in MISSING)
    if not any(_SATISFACTION.fullmatch(fold(cell[:60])) for cell in counts):
        return None
    unread = [cell for cell in counts if not read_stars(cell)]
    return unread[0] if sum(counts[cell] for cell in unread) > counts.total() / 20 else None


def rating(cell: str, scale: int) -> float | None:
    """From 1 to 5. Shops write 0 stars for no rating; on a longer scale 0 is the worst mark."""
    stars = read_stars(cell)
    if stars is None:
        return None
    top = stars.scale or scale
    if not (1 if top == 5 else 0) <= stars.value <= top:
        return None
    return max(1.0, round(stars.value * 5 / top, 2))


def bare_number(cell: str) -> float | None:
    """The rating as written, unless the cell states its own scale."""
    stars = read_stars(cell)
    return stars.value if stars and stars.scale is None else None
