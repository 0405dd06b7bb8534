"""The complaints and praise found in each text, and the issue that each is under."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from db.analysis import issues
from db.analysis.issues import Issue
from db.derived_tables import remarks, text_topics
from db.engines.bulk import insert_rows
from db.tables import placements, texts, topics
from sentiment_core import LABELS, Remark
from sentiment_core.text.words import parse, search_words
from sentiment_core.topics.own_phrases import OwnPhrases


class Placed(NamedTuple):
    """A remark, at `body[start:end]`, under the issue that it counts for."""

    start: int
    end: int
    issue: Issue
    by_person: bool = False
    is_phrase: bool = False
    """Not a remark of its own but a phrase of a person's topic, which may lie inside one."""

    @classmethod
    def by_model(cls, remark: Remark) -> "Placed":
        issue = issues.of_model(remark.sentiment, remark.topic, remark.issue)
        return cls(remark.start, remark.end, issue)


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


def _unmerging(known: Mapping[int, Issue]) -> Callable[[Issue], Issue]:
    by_code = {issue.code: issue for issue in known.values()}

    def unmerged(issue: Issue) -> Issue:
        stored = by_code.get(issue.code, issue)
        return known[stored.merged_into] if stored.merged_into else stored

    return unmerged


def model_issues(known: Mapping[int, Issue]) -> Callable[[int, str, str | None], Issue]:
    """From a remark's stored label, topic and issue to the issue that it counts under."""
    unmerged = _unmerging(known)
    return cache(lambda label, topic, code: unmerged(issues.of_model(LABELS[label], topic, code)))


def of_texts(
    connection: Connection, text_ids: Collection[int], known: Mapping[int, Issue] | None = None
) -> dict[int, list[Placed]]:
    """In text order. A person's choice outranks discovery, which outranks the model."""
    known = issues.every(connection) if known is None else known
    unmerged, by_model = _unmerging(known), model_issues(known)
    found: dict[int, list[Placed]] = defaultdict(list)
    read = select(*remarks.c["text_id", "start", "stop", "label", "topic", "issue"])
    for id, start, stop, label, topic, code in connection.execute(
        read.where(remarks.c.text_id.in_(text_ids)).order_by(*remarks.primary_key)
    ).all():
        found[id].append(Placed(start, stop, by_model(label, topic, code)))
    chosen = select(*placements.c["text_id", "start", "stop", "issue_id", "by_person"])
    for id, start, stop, issue_id, by_person in connection.execute(
        chosen.where(placements.c.text_id.in_(text_ids)).order_by(
            placements.c.by_person, placements.c.issue_id
        )
    ).all():
        issue = known[issue_id]
        # Examples take remarks from other issues, which get them back while it is hidden.
        if by_person or not (issue.hidden and issue.origin == "examples"):
            _place(found[id], Placed(start, stop, unmerged(issue), by_person))
    for id, start, stop, issue in _own_phrases(connection, text_ids):
        found[id].append(Placed(start, stop, unmerged(issue), is_phrase=True))
        found[id].sort(key=lambda remark: remark.start)
    return found


def _own_phrases(
    connection: Connection, text_ids: Collection[int]
) -> Iterator[tuple[int, int, int, Issue]]:
    """The first phrase of each topic of a person's own that a text complains of or praises."""
    # Not in SQL: in a 0.3 backup from PostgreSQL, no phrases are JSON's null, which is not NULL.
    for topic in [topic for topic in connection.execute(select(topics)) if topic.phrases]:
        phrases = OwnPhrases(topic.phrases)
        query = select(texts.c.id, texts.c.body, text_topics.c.label).join_from(text_topics, texts)
        query = query.where(text_topics.c.topic_id == topic.id, text_topics.c.text_id.in_(text_ids))
        for id, body, label in connection.execute(query).all():
            words = parse(body)
            if LABELS[label] != "neutral" and (at := next(phrases.find(body, words), None)):
                issue = issues.of_own_topic(topic.id, topic.name, LABELS[label])
                yield id, words[at[0]].start, words[at[-1]].end, issue


def _place(found: list[Placed], choice: Placed) -> None:
    """A new model may shift a remark, so a choice goes to the one that it overlaps most.

    Where there is none left, the words that a person chose are a remark all the same.
    """
    overlaps = {
        at: shared
        for at, remark in enumerate(found)
        if (shared := min(remark.end, choice.end) - max(remark.start, choice.start)) > 0
        and not remark.by_person
        and (choice.by_person or remark.issue.label == choice.issue.label)
    }
    if overlaps:
        at = max(overlaps, key=overlaps.__getitem__)
        found[at] = choice if choice.by_person else found[at]._replace(issue=choice.issue)
    elif choice.by_person:
        found.append(choice)
        found.sort(key=lambda remark: remark.start)
