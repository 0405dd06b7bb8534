"""What a comment speaks of: its remarks, with their topics and issues."""

from sentiment_core.topics.catalogue import TOPICS
from sentiment_core.topics.finder import Mention, TopicFinder

__all__ = ["TOPICS", "Mention", "TopicFinder"]
