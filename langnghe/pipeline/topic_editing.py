"""A user's own topics: trying them out, adding them and removing them."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from db import jobs
from db.analysis import facts, issue_counting, issues, scores, topics
from db.engines.database import Connection
from db.reviews.spacing import single_spaced
from langnghe.workspace import Workspace
from sentiment_core import LABELS, Analyzer, UserError
from sentiment_core.text.words import search_words
from sentiment_core.topics import TOPICS, Mention, TopicFinder

MOST_PHRASES = 50
_PREVIEW_TEXTS = 5_000
_PREVIEW_EXAMPLES = 5


class Preview(NamedTuple):
    searched: int
    found: int
    examples: list[tuple[str, list[Mention]]]


def split_phrases(typed: str) -> list[str]:
    pieces = (single_spaced(piece) for piece in re.split(r"[,;\n]", typed))
    return list(dict.fromkeys(piece for piece in pieces if search_words(piece)))


def preview(workspace: Workspace, compact: Analyzer, phrases: Sequence[str]) -> Preview:
    with workspace.db.read() as connection:
        sample = scores.sample_texts(connection, _PREVIEW_TEXTS)
    finder = TopicFinder(compact, {"new": phrases[:MOST_PHRASES]}, built_in=False)
    found = [text for text, labels in zip(sample, finder.find(sample), strict=True) if labels]
    examples = [(text, finder.mentions(text)) for text in found[:_PREVIEW_EXAMPLES]]
    return Preview(len(sample), len(found), examples)


def add_topic(
    workspace: Workspace, name: str, phrases: Sequence[str], taken: Iterable[str] = ()
) -> jobs.Job:
    """Queues the search for it in what is already stored. `taken` names are refused."""
    # An export separates topics with these two signs.
    name = " ".join(re.sub("[:;]", " ", name).split())
    if not name or not 0 < len(phrases) <= MOST_PHRASES:
        raise UserError("A topic needs a name and from 1 to {most} phrases.", most=MOST_PHRASES)
    with workspace.db.write() as connection:
        _check_free(connection, name, taken)
        topics.add(connection, name, phrases)
        jobs.release_all(connection)
        return jobs.enqueue(connection, "")


def _check_free(connection: Connection, name: str, taken: Iterable[str] = ()) -> None:
    taken = [*taken, *TOPICS, *(topic.name for topic in topics.every(connection))]
    if name.casefold() in map(str.casefold, taken):
        raise UserError("There is already a topic called {name}. Choose another name.", name=name)


def remove_topic(workspace: Workspace, topic_id: int) -> Callable[[], None] | None:
    """Returns the function that brings it back, with what people had done to its issues."""
    with workspace.db.write() as connection:
        topic = next((it for it in topics.own(connection) if it.id == topic_id), None)
        if topic is None:
            return None
        sides = {issues.of_own_topic(topic_id, "", label).code for label in LABELS}
        affected, known = set(topics.remove(connection, topic_id)), issues.every(connection)
        own = {id: issue for id, issue in known.items() if issue.code in sides}
        for id in own:
            affected.update(issue_counting.comments_under(connection, id))
            issues.remove(connection, id)
        facts.refresh(connection, sorted(affected))
        jobs.release_all(connection)

    def undo() -> None:
        with workspace.db.write() as connection:
            _check_free(connection, topic.name)
            topics.add(connection, topic.name, topic.phrases or [], id=topic_id)
            now = issues.every(connection)
            for issue in own.values():
                target = now.get(issue.merged_into or 0)
                into = target and (target.merged_into or target.id)
                issues.put_back(connection, issue._replace(merged_into=into))
            for id, issue in now.items():
                was_under = known[id].merged_into if id in known else None
                if was_under in own and not issue.merged_into:
                    issues.change(connection, id, merged_into=was_under)
            facts.recount_issues(connection, affected)
            jobs.release_all(connection)
            jobs.enqueue(connection, "")

    return undo
