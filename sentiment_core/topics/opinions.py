"""What the opinion words of a clause say about one topic."""

from typing import NamedTuple

from sentiment_core.topics.lexicon import ANY_TOPIC, BRIDGES, NEGATIONS, Sense
from sentiment_core.topics.matching import Match, longest
from sentiment_core.topics.words import Word

_LONGEST_BRIDGE = 3


class Opinion(NamedTuple):
    balance: int
    """Praise less complaints."""
    is_plain: bool
    """Whether the words leave no doubt, so that the model need not be asked."""


def _negation_before(words: list[Word], start: int, limit: int) -> int | None:
    for at in range(start - 1, max(start - 2 - _LONGEST_BRIDGE, limit - 1), -1):
        if words[at + 1].pause:
            break
        if words[at].text in NEGATIONS:
            return at
        if words[at].plain not in BRIDGES:
            break
    return None


def weigh(words: list[Word], span: range, opinions: list[Match[Sense]], topic: str) -> Opinion:
    """A topic's own words outrank general ones: "nhanh" is praise, but not in "pin tụt nhanh"."""
    relevant = [match for match in opinions if match.meaning.topic in (topic, ANY_TOPIC)]
    unexplained = {at for at in span if words[at].text in NEGATIONS}
    votes: list[int] = []
    limit = span.start
    for start, end, sense in longest(relevant):
        unexplained.difference_update(range(start, end))
        if sense.polarity is not None:
            negation = _negation_before(words, start, limit)
            votes.append(sense.polarity if negation is None else -sense.polarity)
            unexplained.discard(negation)
        limit = end
    return Opinion(sum(votes), len(set(votes)) == 1 and not unexplained)
