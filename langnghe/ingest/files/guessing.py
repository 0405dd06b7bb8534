"""Guesses which column holds what, from the columns' names and contents."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from langnghe.ingest.files import own_export
from langnghe.ingest.files.date_forms import DAY
from langnghe.ingest.files.listings import mark_listings
from langnghe.ingest.files.mapping import COLUMN_FIELDS, Mapping, find_column
from langnghe.ingest.files.names import Match, fold, is_question
from langnghe.ingest.files.profiles import Profile, profiles
from langnghe.ingest.files.refusals import refuse_other_records
from langnghe.ingest.files.stars import read_stars
from langnghe.ingest.files.table import Table
from langnghe.ingest.files.texts import VARIANT_LABEL
from sentiment_core.errors import UserError

Columns = list[Profile]

_FLAG = re.compile("true|false|yes|có|x", re.IGNORECASE)


def guess_mapping(table: Table, **given: Any) -> Mapping:
    """Fields in `given` are kept, and None among them means that there is no such column."""
    if given.get("text") is None:
        given.pop("text", None)
    for field in COLUMN_FIELDS:
        if given.get(field) is not None:
            given[field] = find_column(table, given[field])
    kept = dict.fromkeys(find_column(table, name) for name in given.get("details", ()))
    given["details"] = tuple(kept)
    if table.is_own_export:
        for role, name in own_export.COLUMNS.items():
            given.setdefault(role, name if name in table.columns else None)
        return Mapping(**given)

    columns = {column.name: column for column in profiles(table)}
    mark_listings(list(columns.values()))
    chosen = _likes(list(columns.values()), given) | given
    if table.format == "text":
        chosen.setdefault("text", table.columns[0])
    for field, guess in _GUESSES.items():
        if field not in chosen:
            found = guess([c for name, c in columns.items() if name not in chosen.values()])
            chosen[field] = found.name if found else None
    if chosen["text"] is None:
        raise UserError(
            "No column of {name} looks like comments. Choose the one that holds them: {columns}.",
            name=table.name,
            columns=", ".join(table.columns),
        )
    if "text" not in given:
        refuse_other_records(table, columns[chosen["text"]], rated=bool(chosen["rating"]))
    # Shopee's page shows "2025-03-14 08:30 | Phân loại hàng: Đen" as one line.
    if chosen["date"] and columns[chosen["date"]].share(VARIANT_LABEL.search):
        chosen["variant"] = chosen["variant"] or chosen["date"]
    if not chosen["date"]:
        chosen["time"] = None
    if "reference" not in given:
        link = columns.get(chosen["reference"])
        # A product's link is shared by many reviews, so an id finds the review better.
        if link is None or (link.holds_links and link.variety < 0.5):
            chosen["reference"] = chosen["review_id"] or chosen["reference"]
    return Mapping(**chosen | given)


def _text(columns: Columns) -> Profile | None:
    def weight(column: Profile) -> float:
        match = column.match("text")
        if match == Match.EXACT:
            return (1000 * column.words if column.is_wordy else 0) + (0 if column.stars else 0.5)
        other_roles = column.roles - {"title", "rating", "label", "liked", "disliked"}
        if match == Match.VETOED or other_roles or not column.is_wordy:
            return 0
        scores = "rating" in column.roles and column.share(read_stars) > 0.7
        if "title" in column.roles or column.names_listing or scores:
            return 0.25
        has_sentences = column.words >= 1.5 * len(set(column.filled))
        if not (match == Match.HINT or has_sentences or not column.named):
            return 0
        words = column.words * (4 if match == Match.HINT else 1)
        # Ticked choices, however long, give way to any open answer.
        return 0.3 + 0.1 * words / (words + 1) if column.holds_choices else words

    best = max(columns, key=weight, default=None)
    if best and weight(best) >= 1:
        # A comment column that is empty so far still beats one that nothing speaks for.
        empty = [c for c in columns if c.match("text") == Match.EXACT and not c.filled]
        doubtful = best.match("text") == Match.NONE or best.variety < 0.5
        return empty[0] if empty and doubtful and best.match("text") != Match.EXACT else best
    return best if best and weight(best) else None


def _date(columns: Columns) -> Profile | None:
    allowed = [c for c in columns if c.match("date") != Match.VETOED]
    dated = [c for c in allowed if c.holds_dates and (c.match("date") or not c.roles)]
    if not dated:
        return next((c for c in allowed if "date" in c.roles and not c.filled), None)

    def order(column: Profile) -> tuple[bool, int, int, int]:
        edited = bool(re.search("updat|modif|edit|cập nhật|cap.?nhat", column.name, re.IGNORECASE))
        return edited, column.rank("date"), -column.match("date"), -len(column.filled)

    best, *others = sorted(dated, key=order)
    return next((other for other in others if _is_finer(other, best)), best)


def _is_finer(other: Profile, best: Profile) -> bool:
    """Whether `other` gives the same dates as `best`, but exactly or with the time of day."""
    pairs = [(a, b) for a, b in zip(best.moments, other.moments, strict=True) if a.posted_at]
    exact = [
        (a.posted_at, b.posted_at)
        for a, b in pairs
        if a.posted_at and b.posted_at and not b.approximate
    ]
    if not pairs or len(exact) < len(pairs):
        return False
    if any(a.approximate for a, _ in pairs):
        # The times of a crawl lie close together.
        return max(b for _, b in exact) - min(b for _, b in exact) > 2 * DAY
    is_same_day = all(a % DAY == 0 and abs(b - a - DAY / 2) < DAY for a, b in exact)
    return is_same_day and any(b % DAY for _, b in exact)


def _time(columns: Columns) -> Profile | None:
    def fits(column: Profile) -> bool:
        if column.match("time") > Match.NONE:
            return column.holds_clocks or column.share(re.compile(r"0[.,]\d+$").match) > 0.5
        return not column.named and column.holds_clocks

    return min(filter(fits, columns), key=lambda column: column.rank("time"), default=None)


def _rating(columns: Columns) -> Profile | None:
    # Beside named columns, a nameless one of small numbers numbers the rows.
    headed = any(column.named for column in columns)

    def fits(column: Profile) -> bool:
        match, values = column.match("rating"), [stars.value for stars in column.stars]
        if match == Match.VETOED or not values:
            return match == Match.EXACT and not column.filled
        if match == Match.EXACT:
            # Labels and a model's confidence are called "score" too.
            return "score" not in column.name.lower() or max(values) > 1 or min(values) == 1
        if column.share(re.compile(r"[★⭐]|\d ?(?:sao|star|/ ?5$)").search) > 0.7:
            return True
        if match == Match.HINT or "text" in column.roles:
            return max(values) <= 10
        return not (headed or column.counts_rows) and min(values) >= 1 and max(values) <= 5

    def order(column: Profile) -> tuple[bool, bool, int, int]:
        averaged = any(stars.value * 2 % 1 for stars in column.stars)
        return not column.filled, averaged, column.rank("rating"), -column.match("rating")

    return min(filter(fits, columns), key=order, default=None)


def _title(columns: Columns) -> Profile | None:
    return _by_name("title", [c for c in columns if "title" in c.roles and not c.names_listing])


def _product(columns: Columns) -> Profile | None:
    listings = (column for column in columns if column.names_listing)
    return _by_name("product", columns) or max(listings, key=lambda c: c.words, default=None)


def _answers(role: str, columns: Columns) -> Profile | None:
    """The column of what customers liked, or of what they disliked."""

    def fits(column: Profile) -> bool:
        if role == "liked" and column.match("disliked") > Match.NONE:
            return False
        if column.match(role) == Match.EXACT:
            return not column.filled or (column.is_wordy and not column.share(_FLAG.fullmatch))
        return column.match(role) == Match.HINT and column.is_wordy and not column.holds_choices

    return min(filter(fits, columns), key=lambda column: column.rank(role), default=None)


def _likes(columns: Columns, given: dict[str, Any]) -> dict[str, Any]:
    """Hotel sites and forms ask for the two apart, with or without a comment beside them."""
    free = [c for c in columns if c.name == given.get("text") or c.name not in given.values()]
    found = {role: _answers(role, free) for role in ("liked", "disliked")}
    likes = {role: given.get(role, column and column.name) for role, column in found.items()}
    answers = [column for column in free if column.name in likes.values() and column.filled]
    others = [column for column in free if column.name not in likes.values()]
    text = _text([c for c in others if "text" in c.roles or not (c.roles or c.holds_choices)])
    if not answers or not (all(likes.values()) or text or given.keys() & likes.keys()):
        return dict.fromkeys(likes)
    if text and (text.match("text") > Match.NONE or not all(likes.values())):
        return likes
    return likes | {"text": likes["liked"] or likes["disliked"]}


def _reference(columns: Columns) -> Profile | None:
    links = [c for c in columns if c.holds_links and c.match("link") != Match.VETOED]
    links = [c for c in links if c.share(re.compile(r"\.(?:jpe?g|png|webp|mp4)\b").search) < 0.5]
    link = min(links, key=lambda c: (c.variety < 0.5, c.rank("link")), default=None)
    return link if link and link.variety >= 0.5 else _by_name("order", columns) or link


def _reply(columns: Columns) -> Profile | None:
    def fits(column: Profile) -> bool:
        # These are the customer's words where they are the text, which has been chosen by now.
        bare = fold(column.label) in ("phan hoi", "tra loi", "noi dung phan hoi", "response")
        return bare or (column.match("reply") > Match.NONE and not is_question(column.name))

    def order(column: Profile) -> tuple[bool, int, int]:
        return not column.is_wordy, column.rank("reply"), -column.words

    return min(filter(fits, columns), key=order, default=None)


def _by_name(role: str, columns: Columns) -> Profile | None:
    named = [c for c in columns if c.match(role) > Match.NONE and not c.holds_links]
    named = [c for c in named if c.match(role) == Match.EXACT or not c.roles]
    return min(named, key=lambda column: (not column.filled, column.rank(role)), default=None)


# In this order, each choosing among the columns that are left.
_GUESSES: dict[str, Callable[[Columns], Profile | None]] = {
    "text": _text,
    "date": _date,
    "time": _time,
    "rating": _rating,
    "title": _title,
    "product": _product,
    **{f: partial(_by_name, f) for f in ("brand", "variant", "source", "review_id", "author")},
    "reference": _reference,
    "reply": _reply,
}
