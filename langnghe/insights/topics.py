"""What customers speak of, and which complaints cost the most."""

from collections import Counter
from datetime import date
from functools import cache
from typing import NamedTuple, TypeVar

from db.analysis import figures, segments, topics
from db.analysis.facts import NEGATIVE
from db.analysis.filters import Filters
from db.analysis.segments import Kind
from db.engines.database import Connection
from langnghe.insights.tally import Tally, tally_up
from langnghe.insights.timeline import Grain, Period, bucket_of
from langnghe.workspace import Workspace
from sentiment_core import LABELS
from sentiment_core.topics import TOPICS

T = TypeVar("T")

_RARE_SHARE = 0.01
LEAST_IMPACT = 0.005
"""Less than this rounds to no point at all."""


class TopicFigures(NamedTuple):
    topic: str
    tally: Tally
    """By the sentiment toward the topic, not by that of the whole comment."""
    impact: float
    """How far net sentiment would rise without the negative comments that complain of it."""


def _ready_topics(connection: Connection) -> dict[int, str]:
    return {topic.id: topic.name for topic in topics.every(connection) if topic.applied_to is None}


def rank_topics(workspace: Workspace, filters: Filters, total: Tally) -> list[TopicFigures]:
    with workspace.db.read() as connection:
        names = _ready_topics(connection)
        rows = figures.of_topics(
            connection, filters, names, range(len(LABELS)), "topic_id", "label", "sentiment"
        ).all()
    complaints = {id: n for id, label, sentiment, n in rows if label == sentiment == NEGATIVE}
    found = [
        TopicFigures(names[id], tally, total.net_gap_without("negative", complaints.get(id, 0)))
        for id, tally in tally_up((id, label, n) for id, label, _, n in rows).items()
    ]
    return sorted(found, key=lambda row: (-row.impact, -row.tally.negative, row.topic))


def worth_showing(ranked: list[TopicFigures], total: Tally) -> list[TopicFigures]:
    """A rare built-in topic is more often a stray word from another trade than a subject."""
    fewest = _RARE_SHARE * total.comments
    return [row for row in ranked if row.tally.comments >= fewest or row.topic not in TOPICS]


def complaints_by_time(
    workspace: Workspace, filters: Filters, span: Period, grain: Grain
) -> Counter[tuple[str, Period]]:
    found: Counter[tuple[str, Period]] = Counter()
    bucket = cache(lambda day: bucket_of(date.fromordinal(day), grain).cut_to(span))
    with workspace.db.read() as connection:
        names = _ready_topics(connection)
        for topic, _, day, count in figures.of_topics(
            connection, filters.during(*span), names, [NEGATIVE], "topic_id", "sentiment", "day"
        ):
            found[names[topic], bucket(day)] += count
    return _without_strays(found)


def complaints_by_name(
    workspace: Workspace, filters: Filters, kind: Kind, wanted: list[str]
) -> Counter[tuple[str, str]]:
    found: Counter[tuple[str, str]] = Counter()
    with workspace.db.read() as connection:
        names = _ready_topics(connection)
        named = segments.names_by_segment(connection, kind, wanted)
        for segment, topic, count in figures.of_topics(
            connection, filters.only(kind, *wanted), names, [NEGATIVE], "segment_id", "topic_id"
        ):
            for name in named[segment]:
                found[names[topic], name] += count
    return _without_strays(found)


def _without_strays(complaints: Counter[tuple[str, T]]) -> Counter[tuple[str, T]]:
    by_topic: Counter[str] = Counter()
    for (topic, _), count in complaints.items():
        by_topic[topic] += count
    fewest = _RARE_SHARE * by_topic.total()
    kept = {topic for topic, count in by_topic.items() if count >= fewest or topic not in TOPICS}
    return Counter({key: count for key, count in complaints.items() if key[0] in kept})
