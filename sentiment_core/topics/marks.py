"""The built-in phrases of one comment, with false friends and filler taken out."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from sentiment_core.topics.lexicon import ANY_TOPIC, NEGATIONS, Role, Sense, built_in_phrases
from sentiment_core.topics.matching import Match, longest
from sentiment_core.topics.words import Pause, Word, pause_before, with_zero_for_numbers

_NAMING = (Role.NAME, Role.VAGUE_NAME, Role.FALSE_FRIEND)
_OF_APPS = frozenset({"app", "payments"})
_OF_GOODS = frozenset({"delivery", "packaging", "size_fit", "battery", "camera", "scent", "skin"})
_VERDICT_WITHIN = 5


class Marks(NamedTuple):
    names: list[Match[Sense]]
    labels: list[Match[Sense]]
    """Of Shopee's template lines, such as "Chất liệu:"."""
    opinions: list[Match[Sense]]
    doubts: set[int]
    cuts: set[int]
    """The words that begin a clause for certain."""


def mark(text: str, words: list[Word]) -> Marks:
    found: dict[Role, list[Match[Sense]]] = defaultdict(list)
    for match in built_in_phrases().find(text, list(map(with_zero_for_numbers, words))):
        role = match.meaning.role
        found[Role.NAME if role in _NAMING else role].append(match)
    labels = longest([m for m in found[Role.LABEL] if pause_before(words, m.end) is Pause.COLON])
    filler = longest(found[Role.FILLER])
    mute = _covered(labels + filler)
    opinions = [match for match in found[Role.OPINION] if match.start not in mute]
    names = [
        name
        for name in longest([match for match in found[Role.NAME] if match.start not in mute])
        if name.meaning.role is not Role.FALSE_FRIEND
    ]
    topics = {name.meaning.topic for name in names if name.meaning.role is Role.NAME}
    is_app = topics & _OF_APPS and not topics & _OF_GOODS
    reviewed = Sense(Role.VAGUE_NAME, "app" if is_app else "quality")
    names = [n._replace(meaning=reviewed) if n.meaning.topic == ANY_TOPIC else n for n in names]
    cuts = {at for at, word in enumerate(words) if word.pause >= Pause.COMMA}
    cuts.update(match.start for match in found[Role.CONTRAST] + labels + filler)
    cuts.update(match.end for match in filler)
    return Marks(
        [n for n in names if n.meaning.role is Role.NAME or _is_judged(n, words, opinions, cuts)],
        labels,
        opinions,
        {match.start for match in found[Role.DOUBT]} - _covered(opinions),
        cuts,
    )


def _covered(matches: list[Match[Sense]]) -> set[int]:
    return {at for match in matches for at in range(match.start, match.end)}


def _is_judged(
    name: Match[Sense], words: list[Word], opinions: list[Match[Sense]], cuts: set[int]
) -> bool:
    """A vague name needs a verdict soon after it: "áo rất đẹp", but not "mua áo cho em"."""
    limit = min(name.end + _VERDICT_WITHIN, len(words))
    end = next((at for at in range(name.end, limit) if at in cuts), limit)
    first, last = (bisect_left(opinions, at, key=lambda m: m.start) for at in (name.start, end))
    return any(word.text in NEGATIONS for word in words[name.end : end][:2]) or any(
        sense.topic in (name.meaning.topic, ANY_TOPIC) and sense.polarity is not None
        for _, _, sense in opinions[first:last]
    )
