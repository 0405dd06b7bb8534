"""Finds comments by the team's notes on them, with or without accents."""

from sqlalchemy import Select, select

from db.engines.dialects import holds
from db.tables import events
from sentiment_core.text.spelling import strip_accents


def folded(note: str) -> str:
    return strip_accents(note.casefold())


def comments_matching(typed: str) -> Select[int]:
    words = folded(typed.replace("\0", " ")).split()
    return select(events.c.comment_id).where(
        events.c.words.is_not(None),
        ~events.c.cancelled,
        *(holds(events.c.words, word) for word in words),
    )
