"""The texts that an issue's quotes are chosen from."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from db.analysis.facts import NEUTRAL, UNSCORED
from db.analysis.filters import Filters, shared_conditions
from db.analysis.issues import Issue
from db.derived_tables import facts, issue_mentions
from db.tables import texts
from sentiment_core import LABELS

_LATEST = 60


class Text(NamedTuple):
    comment_id: int
    body: str
    is_copied: bool


def latest(
    connection: Connection, filters: Filters, issues: Iterable[Issue], enough: int
) -> dict[int, dict[int, Text]]:
    """By issue and text id.

    They are from the comments that agree with the remark, where it is least often misread. If
    those are not `enough`, the other comments follow, and then the copied ones.
    """
    newest = (
        select(issue_mentions.c.comment_id)
        .filter_by(**{name: bindparam(name) for name in ("issue_id", "copied", "sentiment")})
        .where(*shared_conditions(filters, issue_mentions, "day"))
        .order_by(issue_mentions.c.day.desc())
        .limit(_LATEST)
    )
    query = select(texts.c.id, facts.c.comment_id, texts.c.body).order_by(facts.c.comment_id)
    query = query.where(facts.c.comment_id.in_(newest), texts.c.id == facts.c.text_id)
    by_issue: dict[int, dict[int, Text]] = {}
    for issue in issues:
        agreeing, found = LABELS.index(issue.label), by_issue.setdefault(issue.id, {})
        for copied, sentiment in product((0, 1), (agreeing, NEUTRAL, 2 - agreeing, UNSCORED)):
            if len(found) >= enough:
                break
            counted_as = {"issue_id": issue.id, "copied": copied, "sentiment": sentiment}
            for text_id, comment_id, body in connection.execute(query, counted_as).all():
                found.setdefault(text_id, Text(comment_id, body, bool(copied)))
    return by_issue


def copies_of(connection: Connection, filters: Filters, text_id: int) -> int:
    query = select(func.count()).where(
        facts.c.text_id == text_id, *shared_conditions(filters, facts, None)
    )
    return int(connection.scalar(query) or 0)
