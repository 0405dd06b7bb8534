"""Finds the name of the place or product in a column called "title", "name" or nothing."""

import re

from langnghe.ingest.files.names import Match, fold, mentions
from langnghe.ingest.files.people import is_full_name, is_given_name
from langnghe.ingest.files.profiles import Profile
from langnghe.ingest.files.texts import is_real_title
from langnghe.ingest.files.vocabulary import LISTING_COLUMNS, OPINION

# What else repeats from row to row: a shop's reply, a masked author, a label, Facebook's captions.
_NO_LISTING = re.compile(
    r"c[ảá]m ơn|xin lỗi|thank|ẩn danh|anonymous|người dùng|\*\*|tích cực|tiêu cực"
    r"|trung (?:lập|tính)|^(?:xuất sắc|tuyệt (?:hảo|vời))$|phân loại|đã mua"
    r"|đã bình luận|đã trả lời|commented|replied",
    re.IGNORECASE,
)


def mark_listings(columns: list[Profile]) -> None:
    for column in columns:
        column.names_listing = _names_listing(column, columns)


def _names_listing(column: Profile, columns: list[Profile]) -> bool:
    label = fold(column.label)
    if column.named and label not in ("title", "tieu de", "name", "parent title", "parent name"):
        return False
    if column.share(lambda cell: is_real_title(cell) and not _NO_LISTING.search(cell)) <= 0.5:
        return False
    if label.startswith("parent"):
        return True
    if len(column.filled) <= len(column.cells) / 2:
        return False
    if column.share(lambda cell: len(cell.split()) < 4 and OPINION.search(cell)) > 0.3:
        return False
    if not column.named:
        return not any(other.named for other in columns) and _is_nameless_listing(column, columns)
    if label == "name":
        return column.variety <= (2 / 3 if any(map(_names_authors, columns)) else 1 / 3)
    facts = [other for other in columns if mentions(other.label, LISTING_COLUMNS)]
    return column.variety <= 0.5 or any(_goes_with(column, other) for other in facts)


def _names_authors(column: Profile) -> bool:
    """Not an id or a username, beside which "name" is the same person's."""
    return column.match("author") == Match.EXACT and (
        mentions(column.label, ("reviewer", "author", "customer", "buyer"))
        and not mentions(column.label, ("id",))
    )


def _goes_with(title: Profile, fact: Profile) -> bool:
    """Whether each place, as its facts tell it from the others, has about one title."""
    return bool(fact.filled) and len(set(title.filled)) <= 1.5 * len(set(fact.filled))


def _is_nameless_listing(column: Profile, columns: list[Profile]) -> bool:
    """Phrases that repeat, beside a column that varies more and has more opinions in it."""

    def is_phrases(each: Profile) -> bool:
        people = each.share(lambda cell: is_full_name(cell) or is_given_name(cell))
        return each.is_wordy and each.share(lambda cell: " " in cell) > 0.5 and people < 0.5

    opinions = column.share(OPINION.search)
    return (
        column.variety <= 2 / 3
        and is_phrases(column)
        and any(
            other.variety > column.variety
            and other.share(OPINION.search) >= opinions
            and is_phrases(other)
            for other in columns
        )
    )
