"""Which comments a figure or a list covers."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, select

from db import settings
from db.tables import comments, listings, names, scores, texts
from sentiment_core import Label

# A person's correction wins everywhere.
sentiment = func.coalesce(comments.c.correction, scores.c.label)


@dataclass(frozen=True)
class Filters:
    brands: tuple[str, ...] = ()
    products: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    label: Label | None = None
    search: str = ""


def select_comments(
    connection: Connection, filters: Filters, *columns: ColumnElement[Any]
) -> Select[*tuple[Any, ...]]:
    """The matching comments, each once, beside the scores of the one model that is shown."""
    shown = scores.c.model_id == settings.get(connection, "model")
    query = select(*columns).select_from(
        comments.outerjoin(scores, (scores.c.text_id == comments.c.text_id) & shown)
    )
    if filters.brands:
        query = query.where(comments.c.brand_id.in_(_ids("brand", filters.brands)))
    if filters.sources:
        query = query.where(comments.c.source_id.in_(_ids("source", filters.sources)))
    if filters.products:
        listed = listings.c.product_id.in_(_ids("product", filters.products))
        query = query.where(comments.c.id.in_(select(listings.c.comment_id).where(listed)))
    if filters.since:
        query = query.where(comments.c.day >= filters.since.toordinal())
    if filters.until:
        query = query.where(comments.c.day <= filters.until.toordinal())
    if filters.label:
        query = query.where(sentiment == filters.label)
    if filters.search.strip():
        found = select(texts.c.id).where(texts.c.body.regexp_match(search_pattern(filters.search)))
        query = query.where(comments.c.text_id.in_(found))
    return query


def _ids(kind: str, wanted: tuple[str, ...]) -> Select[int]:
    return select(names.c.id).where(names.c.kind == kind, names.c.name.in_(wanted))


def _accented_forms() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str, d="đ")
    for letter in map(chr, [*range(0xE0, 0x1B1), *range(0x1EA0, 0x1EFA)]):
        base = unicodedata.normalize("NFD", letter)[0]
        if base in "aeiouy":
            forms[base] += letter
    return {base: f"[{base}{accented}]" for base, accented in forms.items()}


_ANY_ACCENT = _accented_forms()


def search_pattern(phrase: str) -> str:
    """Finds the phrase as whole words. A word typed without accents matches any accents."""
    words = unicodedata.normalize("NFC", phrase).lower().split()
    body = r"\s+".join(
        "".join(_ANY_ACCENT.get(letter, re.escape(letter)) for letter in word)
        if word.isascii()
        else re.escape(word)
        for word in words
    )
    start = r"(?<!\w)" if words[0][0].isalnum() else ""
    end = r"(?!\w)" if words[-1][-1].isalnum() else ""
    return f"(?i){start}{body}{end}"
