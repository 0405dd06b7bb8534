"""What ranking comments for a question needs from the search index."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, exists, func, select

from db.analysis import word_search
from db.analysis.filters import Filters, conditions
from db.derived_tables import facts, readings

Term = tuple[str, ...]


class SaidBy(NamedTuple):
    last: int
    copies: int


def frequencies(connection: Connection, terms: Sequence[Term]) -> tuple[int, list[int]]:
    """How many texts there are, and how many have each term, accents aside."""
    sets = [select(readings.c.text_id), *(word_search.with_phrase(term) for term in terms)]
    total, *counts = (
        connection.scalar(select(func.count()).select_from(texts.subquery())) or 0 for texts in sets
    )
    return total, counts


def candidates(
    connection: Connection, filters: Filters, weights: Mapping[Term, float], limit: int
) -> dict[int, list[str]]:
    """The words of the texts that the index ranks highest."""
    ranked = word_search.ranked(weights)
    is_shown = exists().where(facts.c.text_id == ranked.selected_columns[0], *conditions(filters))
    best = connection.scalars(ranked.where(is_shown).limit(limit)).all()
    query = select(readings.c.text_id, readings.c.words).where(readings.c.text_id.in_(best))
    return {text_id: words.split() for text_id, words in connection.execute(query)}


def comments_with(
    connection: Connection, filters: Filters, text_ids: Sequence[int]
) -> dict[int, SaidBy]:
    query = select(facts.c.text_id, func.max(facts.c.comment_id), func.count())
    query = query.where(facts.c.text_id.in_(text_ids), *conditions(filters))
    rows = connection.execute(query.group_by(facts.c.text_id))
    return {text_id: SaidBy(last, copies) for text_id, last, copies in rows}
