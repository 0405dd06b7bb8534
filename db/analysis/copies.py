"""Texts that many accounts posted word for word, which a list shows once."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, select, text

from db.analysis.filters import Filters, conditions
from db.derived_tables import facts, readings

# Spelled as its index is, or SQLite would not use that.
_COPIED = select(readings.c.text_id).where(text("copied"))


def among(connection: Connection, filters: Filters) -> dict[int, tuple[int, ...]]:
    """For each copied text, its latest comment and the others that the filters cover."""
    if filters.view == "noise" or filters.skip_noise or not connection.scalar(_COPIED.limit(1)):
        return {}
    query = select(*facts.c["text_id", "comment_id"]).order_by(
        facts.c.day.desc().nulls_last(), facts.c.comment_id
    )
    found = defaultdict(list)
    for text_id, comment_id in connection.execute(
        query.where(facts.c.text_id.in_(_COPIED), *conditions(filters))
    ):
        found[text_id].append(comment_id)
    return {latest: tuple(others) for latest, *others in found.values()}


def only_these(comment_ids: Collection[int]) -> list[ColumnElement[bool]]:
    """Leaves out every other copy."""
    if not comment_ids:
        return []
    # Written into the statement, as there may be more of them than it can have parameters.
    kept: ColumnElement[Any] = bindparam(
        None, list(comment_ids), expanding=True, literal_execute=True
    )
    return [facts.c.text_id.not_in(_COPIED) | facts.c.comment_id.in_(kept)]
