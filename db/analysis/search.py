"""Finds comments by words typed in a search box, in their text or in the team's notes on them."""

import unicodedata

from sqlalchemy import ColumnElement, Select, select

from db.analysis import word_search
from db.derived_tables import facts, readings
from db.engines.dialects import Either, holds
from db.tables import events, texts
from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import search_words


def found_by(typed: str) -> ColumnElement[bool]:
    """A condition on `facts`."""
    typed = unicodedata.normalize("NFC", typed.replace("\0", " "))
    said, noted = _texts_matching(typed), _comments_noted(typed)
    saying = facts.alias()
    either = select(saying.c.comment_id).where(saying.c.text_id.in_(said)).union_all(noted)
    # PostgreSQL can use no index for an OR of two subqueries.
    return Either(
        sqlite=facts.c.text_id.in_(said) | facts.c.comment_id.in_(noted),
        postgresql=facts.c.comment_id.in_(either),
    )


def folded(note: str) -> str:
    """As notes are stored for searching."""
    return strip_accents(note.casefold())


def _comments_noted(typed: str) -> Select[int]:
    has_words = (holds(events.c.words, word) for word in folded(typed).split())
    in_force = events.c.words.is_not(None) & ~events.c.cancelled
    return select(events.c.comment_id).where(in_force, *has_words)


def _texts_matching(typed: str) -> Select[int]:
    """Has the words near each other. A word typed without accents matches any accents."""
    groups = [words for words in map(search_words, typed.split()) if words]
    if not groups:  # Emoji and punctuation are not in the index.
        return select(texts.c.id).where(holds(texts.c.body, typed.strip()))
    near = word_search.with_all_near(groups)
    # The index would take "hỏng" for "hồng", so accents that were typed are checked afterwards.
    pieces = [piece for piece in typed.split() if not piece.isascii()]
    accented = [word for piece in pieces for word in search_words(piece) if not word.isascii()]
    exact = [holds(readings.c.words, f" {word} ") for word in accented]
    return select(readings.c.text_id).where(readings.c.text_id.in_(near), *exact) if exact else near
