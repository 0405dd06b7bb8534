"""Decides what evidence makes two rows of one brand and text the same review."""

import re
from collections import Counter
from hashlib import blake2b

from db.reviews.storing import NewComment
from langnghe.ingest.files import Review
from sentiment_core import LABELS

_KEY_DIGITS = 16
_KEY_PREFIX = "k"  # Keeps a spreadsheet from reading a key as a number.


def format_key(key: int) -> str:
    return _KEY_PREFIX + key.to_bytes(8, signed=True).hex()


def _parse_key(written: str | None) -> int | None:
    if written and re.fullmatch(f"{_KEY_PREFIX}[0-9a-f]{{{_KEY_DIGITS}}}", written):
        return int.from_bytes(bytes.fromhex(written.removeprefix(_KEY_PREFIX)), signed=True)
    return None


class Matcher:
    """Sees every row of one file, in order, because equal anonymous rows are told apart by rank.

    `brand` and `source` are what a person typed for the whole file; they win over its columns.
    """

    def __init__(self, salt: bytes, brand: str | None = None, source: str | None = None) -> None:
        self._salted = blake2b(salt=salt, digest_size=8)
        self._brand = brand
        self._source = source
        self._seen: Counter[int] = Counter()

    def comment(self, review: Review) -> NewComment:
        brand = self._brand or review.brand or ""
        source = self._source or review.source or ""
        return NewComment(
            review.text,
            self._keys(review, brand, source),
            brand,
            source,
            (review.product or "", *review.other_products),
            review.variant,
            review.posted_at,
            review.approximate,
            review.rating,
            review.reference,
            review.correction if review.correction in LABELS else None,
            review.status or "new",
            review.note,
        )

    def _keys(self, review: Review, brand: str, source: str) -> tuple[int, ...]:
        if (exported := _parse_key(review.match_key)) is not None:
            return (exported,)
        # A relative date reads differently at each crawl, so it is no evidence of time.
        moment = None if review.approximate else review.posted_at
        keys: tuple[int, ...] = ()
        if review.review_id:
            keys += (self._hash(f"id\0{review.review_id}"),)
        if review.author and moment is not None:
            keys += (self._hash(f"author\0{review.author}\0{moment}"),)
        if keys:
            return keys
        row = self._hash(
            f"row\0{brand}\0{review.text}\0{source}\0{review.product}\0{review.variant}\0"
            f"{review.author}\0{moment}\0{review.rating}"
        )
        self._seen[row] += 1
        return (row ^ self._seen[row],)

    def _hash(self, evidence: str) -> int:
        digest = self._salted.copy()
        digest.update(evidence.encode())
        return int.from_bytes(digest.digest(), signed=True)
