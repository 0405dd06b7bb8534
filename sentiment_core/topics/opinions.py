"""What the opinion words of a clause say about one topic."""

from typing import NamedTuple

from sentiment_core.topics.lexicon import ANY_TOPIC, BRIDGES, NEGATIONS, RELIEFS, Sense
from sentiment_core.topics.matching import Match, longest
from sentiment_core.topics.words import Word

_LONGEST_BRIDGE = 3
_LIST_WORDS = frozenset({"hay", "hoac", "bi"})


class Opinion(NamedTuple):
    balance: int
    """Praise less complaints."""
    is_plain: bool
    """Whether the words leave no doubt, so that the model need not be asked."""


def negation_before(words: list[Word], start: int, limit: int) -> int | None:
    """Where the negation of `words[start]` stands, looking no further back than `limit`."""
    for at in range(start - 1, max(start - 2 - _LONGEST_BRIDGE, limit - 1), -1):
        if words[at + 1].pause:
            break
        if words[at].text in NEGATIONS:
            return at
        if words[at].plain not in BRIDGES:
            break
    return None


def about(topic: str, opinions: list[Match[Sense]]) -> list[Match[Sense]]:
    """A topic's own words outrank general ones: "nhanh" is praise, but not in "pin tụt nhanh"."""
    return longest([match for match in opinions if match.meaning.topic in (topic, ANY_TOPIC)])


def weigh(words: list[Word], span: range, opinions: list[Match[Sense]]) -> Opinion:
    unexplained = {at for at in span if words[at].text in NEGATIONS}
    votes: list[int] = []
    limit, fault_denied = span.start, False
    for start, end, sense in opinions:
        unexplained.difference_update(range(start, end))
        negation = negation_before(words, start, limit)
        before = words[limit:start]
        # One negation covers a list of faults: "không bị móp méo hay trầy xước".
        fault_denied = sense.polarity == -1 and (
            negation is not None
            or (fault_denied and all(word.plain in _LIST_WORDS for word in before))
            or (bool(before) and before[-1].text in RELIEFS)
        )
        if sense.polarity is not None:
            denied = fault_denied or negation is not None
            votes.append(-sense.polarity if denied else sense.polarity)
            unexplained.discard(negation)
        limit = end
    return Opinion(sum(votes), len(set(votes)) == 1 and not unexplained)
