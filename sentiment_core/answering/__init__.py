"""Extractive question answering: an answer is always a span of the text, or nothing."""

from sentiment_core.answering.answerer import Answer, Answerer

__all__ = ["Answer", "Answerer"]
