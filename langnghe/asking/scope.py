"""The brands, products and period that a question names."""

import re
from calendar import monthrange
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from db.analysis.filters import Filters
from db.analysis.segments import MAIN_KINDS
from db.reviews import names
from langnghe.asking import parsing
from langnghe.asking.subject import Term
from langnghe.asking.vocabulary import vocabulary
from langnghe.insights.rivals import without_rivals
from langnghe.insights.timeline import Period, Timeline
from langnghe.workspace import Workspace
from sentiment_core.text.spelling import is_syllable, strip_accents
from sentiment_core.text.words import search_words

_MONTHS = [
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
]
_DAYS = {"ngay": 1, "day": 1, "tuan": 7, "week": 7, "thang": 30, "month": 30, "nam": 365}
_DAYS |= {"year": 365, "quy": 91, "quarter": 91}
_UNIT, _YEAR = "|".join(_DAYS), r"(?:19|20)\d\d"
_PERIOD = re.compile(
    rf"""\b(?:(?P<edge>tu|since|truoc|before)\ |trong\ |in\ |vao\ |hoi\ )?(?:
    (?:thang\ (?P<month>0?[1-9]|1[0-2])
        |(?:(?<=\bin\ )|(?<=since\ )|(?<=before\ ))(?P<named>{"|".join(_MONTHS)})
        |(?:quy\ |q)(?P<quarter>[1-4]))(?:\ nam)?(?:\ (?P<of>{_YEAR}))?
    |(?:nam\ )?(?P<year>{_YEAR})
    |(?P<count>\d{{1,3}})\ (?P<units>{_UNIT})\ (?:vua\ qua|qua|gan\ day|gan\ nhat|nay)
    |(?:the\ )?(?:last|past)\ (?P<count_en>\d{{1,3}})\ (?P<units_en>{_UNIT})s
    |(?P<unit>tuan|thang|nam|quy)\ (?P<which>nay|truoc|ngoai|roi|vua\ roi|vua\ qua|qua)
    |(?P<which_en>this|last)\ (?P<unit_en>week|month|year|quarter)
    |dao\ nay|dao\ gan\ day|gan\ day|recently|lately)\b""",
    re.VERBOSE,
)
_RECENT_DAYS = 30


def take_scope(
    workspace: Workspace, filters: Filters, words: list[str]
) -> tuple[list[str], Filters]:
    """The other words, and the filters with what the question names in place of their own."""
    for kind in MAIN_KINDS:
        with workspace.db.read() as connection:
            known = {name: _bare(search_words(name)) for name in names.in_use(connection, kind)}
        named: list[str] = []
        while found := _longest_name(words, known):
            span, some = found
            words, named = [*words[: span.start], parsing.NAME, *words[span.stop :]], named + some
        if named:
            filters = filters.only(kind, *dict.fromkeys(named))
    line = _bare(words)
    if (said := _PERIOD.search(line)) and (
        dated := Timeline.of(
            workspace, without_rivals(workspace, filters).during(None, None)
        ).span()
    ):
        first, last = _period(said, dated.last)
        if said["edge"] in ("truoc", "before"):
            filters = replace(filters, since=None, until=first - timedelta(1))
        else:
            filters = replace(filters, since=first, until=None if said["edge"] else last)
        start = line.count(" ", 0, said.start())
        words = words[:start] + words[start + len(said[0].split()) :]
    return words, filters


def take_products(
    workspace: Workspace, filters: Filters, subject: list[Term]
) -> tuple[list[Term], Filters]:
    """A thing that products are named after stands for them, as their reviews seldom name it."""
    with workspace.db.read() as connection:
        products = filters.products or names.in_use(connection, "product", filters.brands)
    for thing in [term for term in subject if term.role == "thing"]:
        wordings = [f" {each} " for each in vocabulary().synonyms(thing.words)]
        named = {name: f" {' '.join(search_words(name))} " for name in products}
        if some := [name for name in products if any(each in named[name] for each in wordings)]:
            return [term for term in subject if term != thing], filters.only("product", *some)
    return subject, filters


def _bare(words: Sequence[str]) -> str:
    return strip_accents(" ".join(words))


def _longest_name(words: list[str], known: dict[str, str]) -> tuple[range, list[str]] | None:
    """A whole name, or a part that is no ordinary word: "Techcombank", but not "Mobile"."""
    bare = _bare(words).split()
    found = [*vocabulary().split(words, True), *vocabulary().split(words, False)]
    ordinary = {at for word in found if word.role == "everyday" for at in word.span}
    listed = {at for word in found if word.role != "other" for at in word.span} - ordinary
    every = f" {' | '.join(known.values())} "
    spans = [
        range(start, stop)
        for start in range(len(words))
        for stop in range(start + 1, len(words) + 1)
        if f" {' '.join(bare[start:stop])} " in every
    ]
    for span in sorted(spans, key=len, reverse=True):
        said, own = " ".join(bare[span.start : span.stop]), set(span) - listed
        whole = [name for name, its in known.items() if its == said]
        # A brand called "Sao" is not meant by "vì sao".
        if whole and own and (len(span) > 1 or not is_syllable(said)):
            return span, whole
        if any(_is_proper(words[at]) for at in own - ordinary):
            holding = [name for name, its in known.items() if f" {said} " in f" {its} "]
            if len(holding) < max(len(known), 2):
                return span, holding
    return None


def _is_proper(word: str) -> bool:
    return not (is_syllable(word) or word.isdigit() or parsing.is_framing(word))


def _period(said: re.Match[str], today: date) -> Period:
    """`today` is the day of the last comment, as a file is often weeks old."""
    if said["year"]:
        return _months(int(said["year"]), 1, 12)
    if said["month"] or said["named"] or said["quarter"]:
        month = int(said["month"] or 0) or 3 * int(said["quarter"] or 0) - 2
        month = _MONTHS.index(said["named"]) + 1 if said["named"] else month
        year = int(said["of"] or today.year - (month > today.month))
        return _months(year, month, 3 if said["quarter"] else 1)
    if unit := said["unit"] or said["unit_en"]:
        back = (said["which"] or said["which_en"]) not in ("nay", "this")
        if not (months := _DAYS[unit] // 30):
            return Period.ending(today + timedelta(6 - today.weekday() - 7 * back), 7)
        year, month = divmod(((12 * today.year + today.month - 1) // months - back) * months, 12)
        return _months(year, month + 1, months)
    count, units = said["count"] or said["count_en"], said["units"] or said["units_en"]
    return Period.ending(today, max(int(count), 1) * _DAYS[units] if count else _RECENT_DAYS)


def _months(year: int, month: int, count: int) -> Period:
    last = month + count - 1
    return Period(date(year, month, 1), date(year, last, monthrange(year, last)[1]))
