"""What each output of `compact`'s further heads stands for."""

from functools import cache

from sentiment_core.results import KINDS, REASONS
from sentiment_core.topics.catalogue import TOPICS, issues

KIND_OUTPUTS = (*KINDS, "foreign")
URGENCY_LEVELS = 4
COMMENT_OUTPUTS = (len(KIND_OUTPUTS), URGENCY_LEVELS, len(REASONS))
TAGS = (
    "outside",
    *(f"{side}-{place}" for side in ("negative", "positive") for place in "BIES"),
)
"""A word begins a remark, is inside it, ends it, or is a single-word one."""


@cache
def classes() -> list[str]:
    """An issue, `?topic` for a complaint that fits none, or `+topic` for praise."""
    return [*issues(), *(sign + topic for sign in "?+" for topic in TOPICS)]


def topic_of(name: str) -> str:
    """The topic that one of `classes()` is under."""
    return issues()[name].topic if name in issues() else name[1:]
