"""What answering a question needs from the search index and the remarks."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, or_, select, text

from db.analysis import issues, remarks, word_search
from db.analysis.filters import Filters, conditions
from db.analysis.issues import Issue
from db.derived_tables import facts, readings
from db.derived_tables import remarks as remark_table
from db.engines.bulk import in_parts
from db.engines.dialects import holds
from db.tables import placements, texts
from sentiment_core.text.spelling import strip_accents


class Counted(NamedTuple):
    """A comment. Its sentiment indexes LABELS, or is one more if it has none."""

    id: int
    segment: int
    sentiment: int


class Remark(NamedTuple):
    start: int
    end: int
    wording: str
    issue: Issue


def texts_with(connection: Connection, wordings: Collection[str]) -> set[int]:
    """With the accents that they are given with, or with none: "ồn" is not "ổn"."""
    if not wordings:
        return set()
    forms = {*wordings, *map(strip_accents, wordings)}
    query = select(readings.c.text_id).where(
        readings.c.text_id.in_(word_search.with_any([*map(str.split, wordings)])),
        or_(*(holds(readings.c.words, f" {form} ") for form in sorted(forms))),
    )
    return set(connection.scalars(query).all())


def words_around(connection: Connection, phrase: Sequence[str], most: int) -> Sequence[str]:
    """The words of some texts that have this phrase, accents aside."""
    some = word_search.with_any([phrase]).limit(most)
    return connection.scalars(select(readings.c.words).where(readings.c.text_id.in_(some))).all()


def latest_texts(connection: Connection, filters: Filters, most: int) -> list[int]:
    query = select(facts.c.text_id).where(*conditions(filters))
    return list(connection.scalars(query.order_by(facts.c.comment_id.desc()).limit(most)))


def _among(connection: Connection, query: Select[Any], ids: Collection[int]) -> Iterator[Any]:
    """The query's first column is a text's id."""
    for part in in_parts(sorted(ids)):
        # Written out, as binding 20,000 parameters takes longer than the query.
        listed = text(f"({','.join(map(str, part))})")
        with connection.execute(query.where(query.selected_columns[0].op("IN")(listed))) as found:
            rows = found.cursor.fetchall()  # Plain tuples, at half the cost of rows.
        yield from rows


def comments_of(
    connection: Connection, filters: Filters, ids: Collection[int]
) -> dict[int, list[Counted]]:
    """By text, the comments that the filters cover."""
    query = select(*facts.c["text_id", "comment_id", "segment_id", "sentiment"])
    found: dict[int, list[Counted]] = {}
    for text_id, id, segment, sentiment in _among(
        connection, query.where(*conditions(filters)), ids
    ):
        found.setdefault(text_id, []).append(Counted(id, segment, sentiment))
    return found


def remarks_of(connection: Connection, ids: Collection[int]) -> dict[int, list[Remark]]:
    """By text, in their order, with the issue that each counts under."""
    known, stored = issues.every(connection), remark_table.c
    by_model = remarks.model_issues(known)
    moved = {id for (id,) in _among(connection, select(placements.c.text_id), ids)}
    placed = {
        (id, remark.start): remark.issue
        for part in in_parts(list(moved))
        for id, some in remarks.of_texts(connection, part, known).items()
        for remark in some
        if not remark.is_phrase
    }
    query = select(*stored["text_id", "start", "stop", "wording", "label", "topic", "issue"])
    query = query.order_by(stored.text_id, stored.start)
    found: dict[int, list[Remark]] = {id: [] for id in ids}
    for id, start, stop, wording, label, topic, code in _among(connection, query, ids):
        issue = placed.get((id, start)) or by_model(label, topic, code)
        found[id].append(Remark(start, stop, wording, issue))
    return found


def bodies(connection: Connection, ids: Collection[int]) -> dict[int, str]:
    return dict(_among(connection, select(texts.c.id, texts.c.body), ids))
