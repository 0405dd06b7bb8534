"""For each role, picks the likeliest of the columns that are still free, or none."""

import re
from collections.abc import Callable
from functools import partial

from langnghe.ingest.files.date_forms import DAY, is_clock
from langnghe.ingest.files.dates import survey_reader
from langnghe.ingest.files.names import Match, fold, is_question
from langnghe.ingest.files.profiles import Profile
from langnghe.ingest.files.stars import read_stars

Columns = list[Profile]

_EDITED = re.compile("updat|modif|edit|cập nhật|cap.?nhat", re.IGNORECASE)
_SHARE_OF_DAY = re.compile(r"0[.,]\d+$")
_PLAINLY_STARS = re.compile(r"[★⭐]|\d ?(?:sao|star|/ ?5$)")
_FLAG = re.compile("true|false|yes|có|x", re.IGNORECASE)
_PICTURE = re.compile(r"\.(?:jpe?g|png|webp|mp4)\b")
# These name the customer's words if they are the text, and the shop's if another column is.
_BARE_REPLY = ("phan hoi", "tra loi", "noi dung phan hoi", "response")


def text(columns: Columns) -> Profile | None:
    best = max(columns, key=_text_weight, default=None)
    if best is None or not (weight := _text_weight(best)):
        return None
    match = best.match("text")
    if weight >= 1 and (match == Match.NONE or (match == Match.HINT and best.variety < 0.5)):
        # A comment column that is empty so far still beats one that nothing speaks for.
        return next((c for c in columns if c.match("text") == Match.EXACT and not c.filled), best)
    return best


def _text_weight(column: Profile) -> float:
    """0 if it cannot hold the comments, and below 1 if it is a last resort."""
    match = column.match("text")
    if match == Match.EXACT:
        return (1000 * column.words if column.is_wordy else 0) + (0 if column.stars else 0.5)
    other_roles = column.roles - {"title", "rating", "label", "liked", "disliked"}
    if match == Match.VETOED or other_roles or not column.is_wordy:
        return 0
    holds_scores = "rating" in column.roles and column.share(read_stars) > 0.7
    if "title" in column.roles or column.names_listing or holds_scores:
        return 0.25
    has_sentences = column.words >= 1.5 * len(column.distinct)
    if column.named and match != Match.HINT and not has_sentences:
        return 0
    words = column.words * (4 if match == Match.HINT else 1)
    # Ticked choices, however long, give way to any open answer.
    return 0.3 + 0.1 * words / (words + 1) if column.holds_choices else words


def answers(role: str, columns: Columns) -> Profile | None:
    """The column of what customers liked, or of what they disliked."""

    def fits(column: Profile) -> bool:
        if role == "liked" and column.match("disliked") > Match.NONE:
            return False
        if column.match(role) == Match.EXACT:
            return not column.filled or (column.is_wordy and not column.share(_FLAG.fullmatch))
        return column.match(role) == Match.HINT and column.is_wordy and not column.holds_choices

    return min(filter(fits, columns), key=lambda column: column.rank(role), default=None)


def _date(columns: Columns) -> Profile | None:
    allowed = [c for c in columns if c.match("date") != Match.VETOED]
    dated = [c for c in allowed if c.holds_dates and (c.match("date") > Match.NONE or not c.roles)]
    if not dated:
        return next((c for c in allowed if "date" in c.roles and not c.filled), None)

    def order(column: Profile) -> tuple[bool, int, int, int]:
        is_of_edit = bool(_EDITED.search(column.name))
        return is_of_edit, column.rank("date"), -column.match("date"), -len(column.filled)

    best, *others = sorted(dated, key=order)
    return next((other for other in others if _is_finer(other, best)), best)


def _is_finer(other: Profile, best: Profile) -> bool:
    """Whether `other` gives the same dates as `best`, but exactly or with the time of day."""
    read, pairs, is_approximate = survey_reader().read, [], False
    for rough, fine in zip(map(read, best.cells[:200]), map(read, other.cells), strict=False):
        if rough.posted_at:
            if not fine.posted_at or fine.approximate:
                return False
            pairs.append((rough.posted_at, fine.posted_at))
            is_approximate |= rough.approximate
    times = [at for _, at in pairs]
    if is_approximate:
        # The times of a crawl lie close together.
        return max(times) - min(times) > 2 * DAY
    is_same_day = all(day % DAY == 0 and abs(at - day - DAY / 2) < DAY for day, at in pairs)
    return is_same_day and any(at % DAY for at in times)


def _time(columns: Columns) -> Profile | None:
    def fits(column: Profile) -> bool:
        if column.match("time") > Match.NONE:
            return max(column.share(is_clock), column.share(_SHARE_OF_DAY.match)) > 0.5
        return not column.named and column.share(is_clock) > 0.5

    return min(filter(fits, columns), key=lambda column: column.rank("time"), default=None)


def _rating(columns: Columns) -> Profile | None:
    def fits(column: Profile) -> bool:
        match, stars = column.match("rating"), column.stars
        if match == Match.VETOED or not stars:
            return match == Match.EXACT and not column.filled
        if match == Match.EXACT:
            # Labels and a model's confidence are called "score" too.
            return "score" not in column.name.lower() or max(stars) > 1 or min(stars) == 1
        if column.share(_PLAINLY_STARS.search) > 0.7:
            return True
        if match == Match.HINT or "text" in column.roles:
            return max(stars) <= 10
        # Beside named columns, a nameless one of small numbers numbers the rows.
        is_headed = any(other.named for other in columns)
        counts_rows = len(column.cells) > 2 and stars == list(range(1, len(column.cells) + 1))
        return not (is_headed or counts_rows) and min(stars) >= 1 and max(stars) <= 5

    def order(column: Profile) -> tuple[bool, bool, int, int]:
        is_average = any(stars * 2 % 1 for stars in column.stars)
        return not column.filled, is_average, column.rank("rating"), -column.match("rating")

    return min(filter(fits, columns), key=order, default=None)


def _title(columns: Columns) -> Profile | None:
    return _by_name("title", [c for c in columns if "title" in c.roles and not c.names_listing])


def _product(columns: Columns) -> Profile | None:
    listings = (column for column in columns if column.names_listing)
    return _by_name("product", columns) or max(listings, key=lambda c: c.words, default=None)


def _reference(columns: Columns) -> Profile | None:
    links = [c for c in columns if c.holds_links and c.match("link") != Match.VETOED]
    pages = [column for column in links if column.share(_PICTURE.search) < 0.5]
    link = min(pages, key=lambda c: (c.variety < 0.5, c.rank("link")), default=None)
    return link if link and link.variety >= 0.5 else _by_name("order", columns) or link


def _reply(columns: Columns) -> Profile | None:
    def fits(column: Profile) -> bool:
        is_named = column.match("reply") > Match.NONE and not is_question(column.name)
        return is_named or fold(column.label) in _BARE_REPLY

    def order(column: Profile) -> tuple[bool, int, int]:
        return not column.is_wordy, column.rank("reply"), -column.words

    return min(filter(fits, columns), key=order, default=None)


def _by_name(role: str, columns: Columns) -> Profile | None:
    named = [c for c in columns if c.match(role) > Match.NONE and not c.holds_links]
    named = [c for c in named if c.match(role) == Match.EXACT or not c.roles]
    return min(named, key=lambda column: (not column.filled, column.rank(role)), default=None)


# They take turns in this order.
PICKERS: dict[str, Callable[[Columns], Profile | None]] = {
    "text": text,
    "date": _date,
    "time": _time,
    "rating": _rating,
    "title": _title,
    "product": _product,
    **{f: partial(_by_name, f) for f in ("brand", "variant", "source", "review_id", "author")},
    "reference": _reference,
    "reply": _reply,
}
