"""Text in, topics out: each with the sentiment of the clauses that speak of it."""

from sentiment_core.topics.finder import Mention, TopicFinder
from sentiment_core.topics.lexicon import BUILT_IN, VERSION
from sentiment_core.topics.wording import plainly_says

__all__ = ["BUILT_IN", "VERSION", "Mention", "TopicFinder", "plainly_says"]
