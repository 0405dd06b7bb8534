"""The complaints and praise found in each text, with their places in it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, Select, delete, insert, select

from db.derived_tables import remarks
from db.engines.bulk import insert_rows
from sentiment_core import LABELS, Remark
from sentiment_core.text.words import search_words


def replace(connection: Connection, found: Mapping[int, Sequence[Remark]]) -> None:
    connection.execute(delete(remarks).where(remarks.c.text_id.in_(list(found))))
    rows = [
        (text_id, r.start, r.end, LABELS.index(r.sentiment), r.topic, r.issue, _wording(r))
        for text_id, some in found.items()
        for r in some
    ]
    insert_rows(connection, insert(remarks), rows)


def _wording(remark: Remark) -> str:
    return " ".join(search_words(remark.text))


def of_texts(connection: Connection, bodies: Mapping[int, str]) -> dict[int, list[Remark]]:
    found = defaultdict(list)
    query = select(remarks).where(remarks.c.text_id.in_(list(bodies)))
    for id, start, stop, label, topic, issue, _ in connection.execute(
        query.order_by(*remarks.primary_key)
    ):
        found[id].append(Remark(bodies[id][start:stop], start, stop, LABELS[label], topic, issue))
    return found


def texts_with_issue(issue: str) -> Select[int]:
    return select(remarks.c.text_id).where(remarks.c.issue == issue)


def texts_with_wording(wording: str, among: Select[int]) -> Select[int]:
    """`among` narrows the search, as wordings have no index."""
    return select(remarks.c.text_id).where(
        remarks.c.text_id.in_(among), remarks.c.wording == wording, remarks.c.issue.is_(None)
    )
