"""Keeps `issue_mentions` true to the facts, the remarks and what people chose."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from db.analysis import issues, remarks
from db.derived_tables import facts, issue_mentions, readings
from db.engines.bulk import in_parts, insert_rows
from sentiment_core import LABELS


def recount(connection: Connection, comment_ids: Sequence[int]) -> None:
    for part in in_parts(comment_ids):
        _write(connection, part)


def comments_under(connection: Connection, issue_id: int) -> Sequence[int]:
    query = select(issue_mentions.c.comment_id).filter_by(issue_id=issue_id)
    return sorted(connection.scalars(query))


def _write(connection: Connection, comment_ids: Sequence[int]) -> None:
    counted = connection.execute(
        select(*facts.c["comment_id", "text_id", "segment_id", "day", "sentiment"])
        .add_columns(readings.c.copied)
        .join_from(facts, readings, readings.c.text_id == facts.c.text_id)
        .where(facts.c.comment_id.in_(comment_ids))
    ).all()
    known = issues.every(connection)
    ids = {issue.code: issue.id for issue in known.values()}
    said = remarks.of_texts(connection, {row.text_id for row in counted}, known)
    rows = []
    for comment_id, text_id, segment, day, sentiment, copied in counted:
        its_issues = {remark.issue.code: remark.issue for remark in said[text_id]}.values()
        agreeing = [issue for issue in its_issues if LABELS.index(issue.label) == sentiment]
        explaining = [issue for issue in agreeing if issue.is_named] or agreeing
        for issue in its_issues:
            if issue.code not in ids:
                ids[issue.code] = issues.add(connection, issue).id
            share = 1 / len(explaining) if issue in explaining else 0
            rows.append((comment_id, ids[issue.code], share, segment, day, sentiment, int(copied)))
    connection.execute(delete(issue_mentions).where(issue_mentions.c.comment_id.in_(comment_ids)))
    insert_rows(connection, insert(issue_mentions), rows)
