"""Gives each topic of a comment the sentiment of its clauses."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from sentiment_core.analyzer import Analyzer
from sentiment_core.results import Label
from sentiment_core.topics.clauses import Clause, clauses
from sentiment_core.topics.lexicon import Role, Sense
from sentiment_core.topics.marks import mark
from sentiment_core.topics.matching import Accents, PhraseIndex, longest
from sentiment_core.topics.words import has_accents, read_words, vocabulary

# A clause leans from -1 to 1 by the model's P(positive) - P(negative), to which these add.
WORD_WEIGHT = 0.6
SURROUNDINGS_WEIGHT = 0.8
UNSURE_WITHIN = 0.6
NEUTRAL_WITHIN = 0.2


class Mention(NamedTuple):
    """A clause about a topic: `text[start:end]` of the text as it was given."""

    topic: str
    label: Label
    start: int
    end: int


class _OwnTopic:
    def __init__(self, name: str, typed: Sequence[str]) -> None:
        if isinstance(typed, str):
            raise TypeError("a topic takes a list of phrases: write [phrase]")
        self.name = name
        self.index = PhraseIndex[Sense]()
        self._needs = []
        for typed_phrase in typed:
            if not (phrase := read_words(typed_phrase)):
                continue
            # Judged as typed, as cleaning adds accents of its own: "sp" becomes "sản phẩm".
            accents = Accents.OPTIONAL if has_accents(typed_phrase) else Accents.ANY
            self.index.add(phrase, Sense(Role.NAME, name), accents)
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
        flat = [(text, clause) for text, some in zip(texts, found, strict=True) for clause in some]
        labels = map(_label, self._leans(flat))
        return [
            [Mention(c.topic, next(labels), c.span.start, c.span.stop) for c in some]
            for some in found
        ]

    def _leans(self, found: list[tuple[str, Clause]]) -> list[float]:
        """Plain words settle a clause; failing those the model does, with more text if need be."""
        leans = [WORD_WEIGHT * clause.opinion.balance for _, clause in found]
        asked = {at: pair for at, pair in enumerate(found) if not pair[1].opinion.is_plain}
        scores = self._scores({text[clause.span] for text, clause in asked.values()})
        wider = {}
        for at, (text, clause) in asked.items():
            leans[at] += scores[text[clause.span]]
            if abs(leans[at]) < UNSURE_WITHIN and clause.surroundings != clause.span:
                wider[at] = text[clause.surroundings]
        scores = self._scores(set(wider.values()))
        for at, surroundings in wider.items():
            leans[at] += SURROUNDINGS_WEIGHT * scores[surroundings]
        return leans

    def _scores(self, texts: set[str]) -> dict[str, float]:
        return {
            text: prediction.probabilities["positive"] - prediction.probabilities["negative"]
            for text, prediction in zip(texts, self._analyzer.predict(texts), strict=True)
        }

    def _read(self, text: str) -> Iterator[Clause]:
        plain_words = vocabulary(text) if self._own else set()
        likely = [own for own in self._own if own.may_be_among(plain_words)]
        if not likely and not self._built_in:
            return
        words = read_words(text)
        marks = mark(text, words)
        if self._built_in:
            yield from clauses(words, marks, [])
        # One at a time, so that adding or deleting a topic never changes another's results.
        for own in likely:
            if names := longest(list(own.index.find(text, words))):
                yield from (c for c in clauses(words, marks, names) if c.topic == own.name)


def _label(lean: float) -> Label:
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
