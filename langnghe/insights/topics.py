"""What customers speak of, and which complaints cost the most."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from functools import cache
from typing import NamedTuple, TypeVar

from db.analysis import figures, segments, topics
from db.analysis.facts import NEGATIVE
from db.analysis.filters import Filters
from db.analysis.segments import Kind
from db.engines.database import Connection
from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Grain, Period, bucket_of
from langnghe.workspace import Workspace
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


def ready_topics(connection: Connection) -> dict[int, str]:
    return {topic.id: topic.name for topic in topics.every(connection) if topic.applied_to is None}


def rank_topics(workspace: Workspace, filters: Filters, total: Tally) -> list[TopicFigures]:
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0, 0])
    complaints: Counter[str] = Counter()
    with workspace.db.read() as connection:
        names = ready_topics(connection)
        for topic, label, sentiment, count, _ in figures.topics(connection, filters, list(names)):
            counts[names[topic]][label] += count
            complaints[names[topic]] += count * (label == sentiment == NEGATIVE)

    def impact(topic: str) -> float:
        without = total._replace(negative=total.negative - complaints[topic]).net
        return 0.0 if without is None or total.net is None else without - total.net

    found = [TopicFigures(topic, Tally(*row), impact(topic)) for topic, row in counts.items()]
    return sorted(found, key=lambda row: (-row.impact, -row.tally.negative, row.topic))


def worth_showing(ranked: list[TopicFigures], total: Tally) -> list[TopicFigures]:
    """A rare built-in topic is more often a stray word from another trade than a subject."""
    fewest = _RARE_SHARE * total.comments
    return [row for row in ranked if row.tally.comments >= fewest or row.topic not in TOPICS]


def complaints_by_time(
    workspace: Workspace, filters: Filters, span: Period, grain: Grain
) -> Counter[tuple[str, Period]]:
    found: Counter[tuple[str, Period]] = Counter()
    within = replace(filters, since=span.first, until=span.last)
    bucket = cache(lambda day: bucket_of(date.fromordinal(day), grain).cut_to(span))
    with workspace.db.read() as connection:
        names = ready_topics(connection)
        for topic, _, day, count in figures.complaints_by_day(connection, within, list(names)):
            found[names[topic], bucket(day)] += count
    return _without_strays(found)


def complaints_by_name(
    workspace: Workspace, filters: Filters, kind: Kind, wanted: list[str]
) -> Counter[tuple[str, str]]:
    found: Counter[tuple[str, str]] = Counter()
    with workspace.db.read() as connection:
        names = ready_topics(connection)
        named = segments.names_by_segment(connection, kind, wanted)
        rows = figures.complaints_by_segment(connection, filters.only(kind, *wanted))
        for segment, topic, count in rows:
            for name in named[segment] if topic in names else ():
                found[names[topic], name] += count
    return _without_strays(found)


def _without_strays(complaints: Counter[tuple[str, T]]) -> Counter[tuple[str, T]]:
    by_topic: Counter[str] = Counter()
    for (topic, _), count in complaints.items():
        by_topic[topic] += count
    fewest = _RARE_SHARE * by_topic.total()
    kept = {topic for topic, count in by_topic.items() if count >= fewest or topic not in TOPICS}
    return Counter({key: count for key, count in complaints.items() if key[0] in kept})
