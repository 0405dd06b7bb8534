"""A user's own topics: trying them out, adding them and removing them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from db import jobs
from db.analysis import facts, issue_counting, issues, scores, topics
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
    pieces = (" ".join(piece.split()) for piece in re.split(r"[,;\n]", typed))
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
        taken = [*taken, *TOPICS, *(topic.name for topic in topics.every(connection))]
        if name.casefold() in map(str.casefold, taken):
            raise UserError(
                "There is already a topic called {name}. Choose another name.", name=name
            )
        topics.add(connection, name, phrases)
        jobs.release_all(connection)
        return jobs.enqueue(connection, "")


def remove_topic(workspace: Workspace, topic_id: int) -> None:
    with workspace.db.write() as connection:
        sides = {issues.of_own_topic(topic_id, "", label).code for label in LABELS}
        affected = set(topics.remove(connection, topic_id))
        for issue in issues.every(connection).values():
            if issue.code in sides:
                affected.update(issue_counting.comments_under(connection, issue.id))
                issues.remove(connection, issue.id)
        facts.refresh(connection, sorted(affected))
        jobs.release_all(connection)
