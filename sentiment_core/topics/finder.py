"""Gives each topic of a comment the sentiment of its clauses."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from sentiment_core.analyzer import Analyzer
from sentiment_core.results import Label, Prediction
from sentiment_core.topics.clauses import Comment
from sentiment_core.topics.lexicon import Role, Sense
from sentiment_core.topics.matching import PhraseIndex, longest
from sentiment_core.topics.opinions import Opinion
from sentiment_core.topics.words import read_words, vocabulary

WORD_WEIGHT = 0.6
"""What an opinion word adds to the model's P(positive) - P(negative)."""
NEUTRAL_WITHIN = 0.2


class Mention(NamedTuple):
    """A clause about a topic: `text[start:end]` of the text as it was given."""

    topic: str
    label: Label
    start: int
    end: int


class _Found(NamedTuple):
    topic: str
    start: int
    end: int
    opinion: Opinion


class _OwnTopic:
    def __init__(self, name: str, typed: Sequence[str]) -> None:
        if isinstance(typed, str):
            raise TypeError("a topic takes a list of phrases: write [phrase]")
        self.name = name
        self.index = PhraseIndex[Sense](accents_optional=True)
        self._needs = []
        for phrase in filter(None, map(read_words, typed)):
            self.index.add(phrase, Sense(Role.NAME, name))
            self._needs.append({word.plain for word in phrase})

    def may_be_among(self, plain_words: set[str]) -> bool:
        return any(map(plain_words.issuperset, self._needs))


class TopicFinder:
    """`custom` maps a user's topics to their phrases. Threads can share an instance."""

    def __init__(
        self,
        analyzer: Analyzer,
        custom: Mapping[str, Sequence[str]] = MappingProxyType({}),
        *,
        built_in: bool = True,
    ) -> None:
        self._analyzer, self._built_in = analyzer, built_in
        self._own = [_OwnTopic(name, phrases) for name, phrases in custom.items()]

    def find(self, texts: Sequence[str]) -> list[dict[str, Label]]:
        """One label for each topic of each text."""
        if isinstance(texts, str):
            raise TypeError("find takes a list of texts: write find([text])")
        return [_verdicts(mentions) for mentions in self._mentions(texts)]

    def mentions(self, text: str) -> list[Mention]:
        """In text order. Topics that share a clause have the same span."""
        return sorted(self._mentions([text])[0], key=lambda mention: mention.start)

    def _mentions(self, texts: Sequence[str]) -> list[list[Mention]]:
        found = [list(self._read(text)) for text in texts]
        doubtful = list(
            {
                text[start:end]: None
                for text, clauses in zip(texts, found, strict=True)
                for _, start, end, opinion in clauses
                if not opinion.is_plain
            }
        )
        scores = dict(zip(doubtful, self._analyzer.predict(doubtful), strict=True))
        return [
            [
                Mention(topic, _label(opinion, scores.get(text[start:end])), start, end)
                for topic, start, end, opinion in clauses
            ]
            for text, clauses in zip(texts, found, strict=True)
        ]

    def _read(self, text: str) -> Iterator[_Found]:
        plain_words = vocabulary(text) if self._own else set()
        likely = [own for own in self._own if own.may_be_among(plain_words)]
        if not likely and not self._built_in:
            return
        words = read_words(text)
        comment = Comment(text, words)
        if self._built_in:
            for start, end, opinions in comment.clauses([]):
                for topic, opinion in opinions.items():
                    yield _Found(topic, start, end, opinion)
        # One at a time, so that adding or deleting a topic never changes another's results.
        for own in likely:
            if names := longest(list(own.index.find(text, words))):
                for start, end, opinions in comment.clauses(names):
                    if own.name in opinions:
                        yield _Found(own.name, start, end, opinions[own.name])


def _label(opinion: Opinion, prediction: Prediction | None) -> Label:
    lean = WORD_WEIGHT * opinion.balance
    if prediction and not opinion.is_plain:
        lean += prediction.probabilities["positive"] - prediction.probabilities["negative"]
    if abs(lean) < NEUTRAL_WITHIN:
        return "neutral"
    return "positive" if lean > 0 else "negative"


def _verdicts(mentions: list[Mention]) -> dict[str, Label]:
    """The side with more clauses wins, and a tie is a complaint: there is something to fix."""
    said: dict[str, list[Label]] = {}
    for mention in mentions:
        said.setdefault(mention.topic, []).append(mention.label)
    order: tuple[Label, ...] = ("negative", "positive")
    return {
        topic: max(order, key=labels.count) if set(labels) != {"neutral"} else "neutral"
        for topic, labels in said.items()
    }
