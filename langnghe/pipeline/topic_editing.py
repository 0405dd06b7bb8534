"""A user's own topics: trying them out, adding them and removing them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from db import jobs
from db.analysis import facts, readings, scores, topics
from langnghe.workspace import Workspace
from sentiment_core import Analyzer, UserError, signals
from sentiment_core import topics as core
from sentiment_core.topics import Mention, TopicFinder

MOST_PHRASES = 50
_PREVIEW_TEXTS = 5_000
_PREVIEW_EXAMPLES = 5


class Preview(NamedTuple):
    searched: int
    found: int
    examples: list[tuple[str, list[Mention]]]


def reading_version(compact: Analyzer) -> str:
    """When it changes, every text is read again."""
    return f"{signals.VERSION}/{core.VERSION}/{compact.version[:8]}"


def has_unfinished_work(workspace: Workspace, compact: Analyzer) -> bool:
    """After an upgrade, or a job that was cancelled part of the way."""
    with workspace.db.read() as connection:
        return bool(
            any(topic.applied_to is not None for topic in topics.own(connection))
            or readings.left_to_read(connection, reading_version(compact)).total
            or facts.stale_ids(connection)
        )


def finder_for(
    compact: Analyzer, own: Sequence[topics.Topic], built_in: bool = True
) -> TopicFinder:
    return TopicFinder(compact, {t.name: t.phrases or [] for t in own}, built_in=built_in)


def split_phrases(typed: str) -> list[str]:
    pieces = (" ".join(piece.split()) for piece in re.split(r"[,;\n]", typed))
    return list(dict.fromkeys(piece for piece in pieces if signals.search_words(piece)))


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
        taken = [*taken, *core.BUILT_IN, *(topic.name for topic in topics.every(connection))]
        if name.casefold() in map(str.casefold, taken):
            raise UserError(
                "There is already a topic called {name}. Choose another name.", name=name
            )
        topics.add(connection, name, phrases)
        jobs.release_all(connection)
        return jobs.enqueue(connection, "")


def remove_topic(workspace: Workspace, topic_id: int) -> None:
    with workspace.db.write() as connection:
        facts.refresh(connection, topics.remove(connection, topic_id))
        jobs.release_all(connection)
