"""A comment's topics: those of its remarks, and the user's own wherever their phrases occur."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, Protocol

from sentiment_core.results import Label, Prediction, Remark
from sentiment_core.text.words import CONTRASTS, ParsedWord, parse
from sentiment_core.topics.own_phrases import OwnPhrases

_REACH = 10
"""The most words that a clause takes in on either side of a phrase."""


class Model(Protocol):
    def predict(self, texts: Iterable[str]) -> list[Prediction]: ...


class Mention(NamedTuple):
    """The words about a topic: `text[start:end]` of the text as it was given."""

    topic: str
    label: Label
    start: int
    end: int


class _Place(NamedTuple):
    topic: str
    phrase: slice
    clause: slice


class TopicFinder:
    """`custom` maps a user's topics to their phrases. Threads can share an instance."""

    def __init__(
        self,
        analyzer: Model,
        custom: Mapping[str, Sequence[str]] = MappingProxyType({}),
        *,
        built_in: bool = True,
    ) -> None:
        self._analyzer, self._built_in = analyzer, built_in
        self._own = {name: OwnPhrases(phrases) for name, phrases in custom.items()}

    def find(
        self, texts: Sequence[str], predicted: Mapping[str, Prediction] = MappingProxyType({})
    ) -> list[dict[str, Label]]:
        """One label for each topic of each text. Texts in `predicted` are not predicted again."""
        if isinstance(texts, str):
            raise TypeError("find takes a list of texts: write find([text])")
        return [_verdicts(mentions) for mentions in self._mentions(texts, predicted)]

    def mentions(self, text: str) -> list[Mention]:
        """In text order."""
        return sorted(self._mentions([text], {})[0], key=lambda mention: mention.start)

    def _mentions(
        self, texts: Sequence[str], predicted: Mapping[str, Prediction]
    ) -> list[list[Mention]]:
        places = {text: list(self._places(text)) for text in texts if text.strip()}
        wanted = {text for text in places if self._built_in or places[text]}
        known = {**predicted, **self._predict(wanted - predicted.keys())}
        found: dict[str, list[Mention]] = {text: [] for text in texts}
        outside_remarks = []
        for text in wanted:
            remarks = known[text].remarks
            if self._built_in:
                found[text] += [Mention(r.topic, r.sentiment, r.start, r.end) for r in remarks]
            for place in places[text]:
                if mentions := _by_remarks(place, remarks):
                    found[text] += mentions
                else:
                    outside_remarks.append((text, place.topic, place.clause))
        # Those take the sentiment of their clause.
        said = self._predict({text[clause] for text, _, clause in outside_remarks})
        for text, topic, clause in outside_remarks:
            found[text].append(Mention(topic, said[text[clause]].label, clause.start, clause.stop))
        return [list(dict.fromkeys(found[text])) for text in texts]

    def _predict(self, texts: set[str]) -> dict[str, Prediction]:
        return dict(zip(texts, self._analyzer.predict(texts), strict=True))

    def _places(self, text: str) -> Iterator[_Place]:
        words = parse(text) if self._own else []
        for name, phrases in self._own.items():
            for found in phrases.find(text, words):
                yield _Place(name, _span(words, found), _span(words, _clause(words, found)))


def _clause(words: list[ParsedWord], phrase: range) -> range:
    def continues(at: int) -> bool:
        return 0 < at < len(words) and not (words[at].follows_pause or words[at].text in CONTRASTS)

    start, stop = phrase.start, phrase.stop
    while phrase.start - start < _REACH and continues(start):
        start -= 1
    while stop - phrase.stop < _REACH and continues(stop):
        stop += 1
    return range(start, stop)


def _span(words: list[ParsedWord], some: range) -> slice:
    return slice(words[some[0]].start, words[some[-1]].end)


def _by_remarks(place: _Place, remarks: Sequence[Remark]) -> list[Mention]:
    """The phrase with each remark that holds it; failing those, with the next one in its clause."""
    topic, phrase, clause = place
    later = [remark for remark in remarks if remark.end > phrase.start]
    holding = [remark for remark in later if remark.start < phrase.stop]
    return [
        Mention(topic, it.sentiment, min(it.start, phrase.start), max(it.end, phrase.stop))
        for it in holding or [remark for remark in later[:1] if remark.start < clause.stop]
    ]


def _verdicts(mentions: list[Mention]) -> dict[str, Label]:
    """A topic with any complaint is negative: there is something to fix."""
    order: tuple[Label, ...] = ("negative", "positive", "neutral")
    said: dict[str, Label] = {}
    for topic, label, _, _ in mentions:
        said[topic] = min(label, said.get(topic, label), key=order.index)
    return said
