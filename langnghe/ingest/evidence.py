"""Turns reviews as they were read into rows, in which an id and an author are only hashes."""

import re
from collections.abc import Iterable
from functools import lru_cache
from zoneinfo import ZoneInfo

from db.reviews.rows import DAY, EXPORTED, ID, NO_ID, SHORT_ID, Row, salted_hash, utc_offset
from langnghe.ingest.files import Review
from langnghe.ingest.files.names import fold

_KEY_PREFIX = "k"  # Keeps a spreadsheet from reading a key as a number.
_KEY = re.compile(_KEY_PREFIX + "[0-9a-f]{16}")
_SHORT = 5
_EXPORTED_RANGE = 30 * DAY  # An export says that a date is approximate, but not how much.
# What sites write for everybody who hides their name. The first pattern is only a quick sieve.
_MAY_BE_NOBODY = re.compile(r"[^\d_@]+")
_NOBODY = re.compile(
    r".*\b(?:an danh|giau ten|vo danh|anonymous|deleted|da xoa|vang lai)\b.*|unknown|khong ro"
    r"|(?:(?:mot|a|an) )?(?:(?:[a-z]+ )?(?:user|customer|buyer|guest|member|reviewer)"
    r"|(?:nguoi dung|nguoi mua|khach hang|khach le|thanh vien)(?: cua)?(?: [a-z]+)?|khach)"
)


def format_key(key: int) -> str:
    return _KEY_PREFIX + key.to_bytes(8, signed=True).hex()


def make_rows(reviews: Iterable[Review], salt: bytes, import_id: int, zone: ZoneInfo) -> list[Row]:
    return [_row(review, salt, import_id, zone) for review in reviews]


def _row(review: Review, salt: bytes, import_id: int, zone: ZoneInfo) -> Row:
    author = review.author if review.author and not _is_nobody(review.author) else None
    posted_at, span = review.posted_at, review.precision
    key, kind = None, NO_ID
    if review.match_key and _KEY.fullmatch(review.match_key):
        key, kind = int.from_bytes(bytes.fromhex(review.match_key[1:]), signed=True), EXPORTED
        span = _EXPORTED_RANGE if review.approximate else span
    elif name := review.review_id:
        key = salted_hash(f"id\0{name}", salt)
        kind = SHORT_ID if len(name) <= _SHORT else ID
    elif author and posted_at and not review.approximate and (span < DAY or "*" not in author):
        # Many customers are "n*****8", so that takes more than a day to tell apart.
        key = salted_hash(f"author\0{author}\0{posted_at}", salt)
    products = (review.product,) if review.product else ()
    return Row(
        import_id,
        review.position,
        key,
        kind,
        salted_hash(author.casefold(), salt) if author else None,
        posted_at,
        review.flipped_at,
        utc_offset(posted_at, zone) if posted_at else 0,
        span,
        review.approximate,
        review.rating,
        review.mark,
        review.variant or None,
        review.reference or None,
        review.answered,
        review.text,
        review.brand or "",
        review.source or "",
        products + review.other_products,
        review.details,
    )


def _is_nobody(author: str) -> bool:
    return bool(_MAY_BE_NOBODY.fullmatch(author)) and _stands_for_anybody(author)


@lru_cache(maxsize=10_000)
def _stands_for_anybody(author: str) -> bool:
    return not author.strip("* ") or bool(_NOBODY.fullmatch(fold(author)))
