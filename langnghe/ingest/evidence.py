"""Turns reviews as they were read into rows, in which an id and an author are only hashes."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import cache, lru_cache
from hashlib import blake2b
from zoneinfo import ZoneInfo

from db.reviews.rows import DAY, EXPORTED, ID, NO_ID, SHORT_ID, Row
from langnghe.ingest.files import Review, Written
from langnghe.ingest.files.names import fold

_KEY_PREFIX = "k"  # Keeps a spreadsheet from reading a key as a number.
_KEY = re.compile(_KEY_PREFIX + "[0-9a-f]{16}")
_SHORT = 5
_EXPORTED_RANGE = 30 * DAY  # An export says that a date is approximate, but not how much.
_ZONE_STEP = 1800  # Clocks change on the half hour.
# What sites write for everybody who hides their name. The first pattern is only a quick sieve.
_MAY_BE_NOBODY = re.compile(r"[^\d_@]+")
_NOBODY = re.compile(
    r".*\b(?:an danh|giau ten|vo danh|anonymous|deleted|da xoa|vang lai)\b.*|unknown|khong ro"
    r"|(?:(?:mot|a|an) )?(?:(?:[a-z]+ )?(?:user|customer|buyer|guest|member|reviewer)"
    r"|(?:nguoi dung|nguoi mua|khach hang|khach le|thanh vien)(?: cua)?(?: [a-z]+)?|khach)"
)


def format_key(key: int) -> str:
    return _KEY_PREFIX + key.to_bytes(8, signed=True).hex()


class RowMaker:
    def __init__(self, salt: bytes, import_id: int, zone: ZoneInfo) -> None:
        self._salted = blake2b(salt=salt, digest_size=8)
        self._import_id = import_id

        def offset(step: int) -> int:
            found = datetime.fromtimestamp(step * _ZONE_STEP, zone).utcoffset()
            return int(found.total_seconds()) if found else 0

        self._offset = cache(offset)

    def rows(self, reviews: Iterable[Review], written: Iterable[Written]) -> list[Row]:
        return list(map(self._row, reviews, written))

    def _row(self, review: Review, written: Written) -> Row:
        author = review.author if review.author and not _is_nobody(review.author) else None
        posted_at, span = review.posted_at, review.precision
        key, kind = None, NO_ID
        if review.match_key and _KEY.fullmatch(review.match_key):
            key, kind = int.from_bytes(bytes.fromhex(review.match_key[1:]), signed=True), EXPORTED
            span = _EXPORTED_RANGE if review.approximate else span
        elif name := review.review_id:
            key = self._hash(f"id\0{name}")
            kind = SHORT_ID if len(name) <= _SHORT else ID
        elif author and posted_at and not review.approximate and (span < DAY or "*" not in author):
            # Many customers are "n*****8", so that takes more than a day to tell apart.
            key = self._hash(f"author\0{author}\0{posted_at}")
        products = (review.product,) if review.product else ()
        return Row(
            self._import_id,
            written.position,
            key,
            kind,
            self._hash(author.casefold()) if author else None,
            posted_at,
            written.flipped_at,
            self._offset(posted_at // _ZONE_STEP) if posted_at else 0,
            span,
            review.approximate,
            review.rating,
            written.mark,
            review.variant or None,
            review.reference or None,
            review.answered,
            review.text,
            review.brand or "",
            review.source or "",
            products + review.other_products,
            review.details,
        )

    def _hash(self, evidence: str) -> int:
        digest = self._salted.copy()
        digest.update(evidence.encode())
        return int.from_bytes(digest.digest(), signed=True)


def _is_nobody(author: str) -> bool:
    return bool(_MAY_BE_NOBODY.fullmatch(author)) and _stands_for_anybody(author)


@lru_cache(maxsize=10_000)
def _stands_for_anybody(author: str) -> bool:
    return not author.strip("* ") or bool(_NOBODY.fullmatch(fold(author)))
