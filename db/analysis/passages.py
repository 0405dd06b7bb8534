"""What answering a question needs from the search index and the remarks."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, func, or_, select, text

from db.analysis import issues, remarks, word_search
from db.analysis.filters import Filters, conditions
from db.analysis.issues import Issue
from db.derived_tables import facts, readings
from db.derived_tables import remarks as remark_table
from db.engines.bulk import in_parts
from db.engines.dialects import holds
from db.tables import placements, texts
from sentiment_core import LABELS, Label
from sentiment_core.text.spelling import strip_accents


class Counted(NamedTuple):
    """A comment. Its sentiment indexes LABELS, or is one more if it has none."""

    id: int
    segment: int
    sentiment: int


class Remark(NamedTuple):
    text_id: int
    start: int
    end: int
    wording: str
    issue: Issue


def count_comments(connection: Connection) -> int:
    return int(connection.scalar(select(func.count()).select_from(facts)) or 0)


def texts_with(connection: Connection, wordings: Collection[str]) -> set[int]:
    """A lone syllable must have the accents that it is given with, or none: "ồn" is not "ổn"."""
    strict = [wording for wording in wordings if " " not in wording and not wording.isascii()]
    found: set[int] = set()
    if loose := set(wordings) - set(strict):
        found.update(connection.scalars(word_search.with_any([*map(str.split, loose)])).all())
    if strict:
        forms = [*strict, *map(strip_accents, strict)]
        query = select(readings.c.text_id).where(
            readings.c.text_id.in_(word_search.with_any([*map(str.split, strict)])),
            or_(*(holds(readings.c.words, f" {form} ") for form in forms)),
        )
        found.update(connection.scalars(query).all())
    return found


def words_around(connection: Connection, phrase: Sequence[str], most: int) -> Sequence[str]:
    """The words of some texts that have this phrase, accents aside."""
    some = word_search.with_any([phrase]).limit(most)
    return connection.scalars(select(readings.c.words).where(readings.c.text_id.in_(some))).all()


def texts_under(connection: Connection, codes: Collection[str]) -> set[int]:
    query = select(remark_table.c.text_id).where(remark_table.c.issue.in_(codes))
    return set(connection.scalars(query).all()) if codes else set()


def latest_texts(connection: Connection, filters: Filters, most: int) -> set[int]:
    query = select(facts.c.text_id).where(*conditions(filters))
    return set(connection.scalars(query.order_by(facts.c.comment_id.desc()).limit(most)))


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


class Sought(NamedTuple):
    """A remark with any of these parts of a wording, issues or topics."""

    parts: Collection[str]
    issues: Collection[str]
    topics: Collection[str]


def remarks_of(
    connection: Connection, ids: Collection[int], sides: Collection[Label], sought: Sought | None
) -> Iterator[Remark]:
    """With the issue that each counts under. Some that are not sought may come too."""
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
    is_wanted: ColumnElement[bool] = stored.label.in_([LABELS.index(side) for side in sides])
    if sought:
        worded = (holds(stored.wording, part) for part in sought.parts)
        is_wanted &= or_(stored.topic.in_(sought.topics), stored.issue.in_(sought.issues), *worded)
    corrected = select(placements.c.text_id).where(placements.c.by_person)
    query = query.where(is_wanted | stored.text_id.in_(corrected))
    for id, start, stop, wording, label, topic, code in _among(connection, query, ids):
        issue = placed.get((id, start)) or by_model(label, topic, code)
        yield Remark(id, start, stop, wording, issue)


def bodies(connection: Connection, ids: Collection[int]) -> dict[int, tuple[str, str]]:
    """Each with its kind."""
    query = select(texts.c.id, texts.c.body, readings.c.kind).join_from(texts, readings)
    return {id: (body, kind) for id, body, kind in _among(connection, query, ids)}
