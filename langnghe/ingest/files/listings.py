"""Finds the name of the place or product in a column called "title", "name" or nothing."""

import re

from langnghe.ingest.files.names import fold, mentions
from langnghe.ingest.files.own_words import is_real_title
from langnghe.ingest.files.people import OPINION, is_full_name, is_given_name
from langnghe.ingest.files.profiles import Profile

# A column with one of these describes a whole place or product, so a "title" beside it does too.
_FACTS = "total score, reviews count, place id, category name, location lat, postal code, price"
# What else repeats from row to row: a shop's reply, a masked author, a label, Facebook's captions.
_NO_LISTING = re.compile(
    r"c[ảá]m ơn|xin lỗi|thank|ẩn danh|anonymous|người dùng|\*\*|tích cực|tiêu cực"
    r"|trung (?:lập|tính)|^(?:xuất sắc|tuyệt (?:hảo|vời))$|phân loại|đã mua"
    r"|đã bình luận|đã trả lời|commented|replied",
    re.IGNORECASE,
)


def names_listing(column: Profile, columns: list[Profile]) -> bool:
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
    # Each place, as its facts tell it from the others, has about one title.
    places = [len(other.distinct) for other in columns if mentions(other.label, _FACTS)]
    return column.variety <= 0.5 or len(column.distinct) <= 1.5 * max(places, default=0)


def _names_authors(column: Profile) -> bool:
    """Not an id or a username, beside which "name" is the same person's."""
    is_person = mentions(column.label, "reviewer, author, customer, buyer")
    return is_person and "author" in column.roles and not mentions(column.label, "id")


def _is_nameless_listing(column: Profile, columns: list[Profile]) -> bool:
    """Phrases that repeat, beside a column that varies more and has more opinions in it."""

    def is_phrases(each: Profile) -> bool:
        people = each.share(lambda cell: is_full_name(cell) or is_given_name(cell))
        return each.is_wordy and each.share(lambda cell: " " in cell) > 0.5 and people < 0.5

    if column.variety > 2 / 3 or not is_phrases(column):
        return False
    more_varied = (c for c in columns if c.variety > column.variety and is_phrases(c))
    return any(c.share(OPINION.search) >= column.share(OPINION.search) for c in more_varied)
