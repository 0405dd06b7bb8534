"""Which phrases mark one group of comments against another."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from sentiment_core.signals.gist import are_alike, gist, tellingness

Comments = Sequence[Sequence[str]]
"""Each comment as its distinct phrases."""

FEWEST_COMMENTS = 3
FALSE_DISCOVERY_RATE = 0.05
TENTATIVE_CHANCE = 0.05
_MOST_COMPARED = 400
_UNLIKELY_TWICE = 5
"""Comments with this many phrases, all the same, are copies."""
_FULLER_SHARE = 0.5
"""A phrase gives way to a fuller one of this share of its strength: a quarter of its comments."""


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    count: int
    """Target comments that have the phrase."""
    reference_count: int
    strength: float
    """The z-score, lowered for a phrase that tells little or comes from copies."""


def _z_score(count: int, reference_count: int, share: float) -> float:
    """The root of the log-likelihood ratio G, where chance gives the target `share` of the uses.

    Log-odds over their standard error would miss an incident: that error is huge for a phrase
    which the reference never has. Half a use is moved across, as small counts overstate G.
    """
    here, there, total = count - 0.5, reference_count + 0.5, count + reference_count
    if here <= total * share:
        return 0.0
    half_g = here * math.log(here / total / share) + there * math.log(there / total / (1 - share))
    return math.sqrt(max(0.0, 2 * half_g))


def _beyond_chance(target: Comments, reference: Comments, tentative: bool) -> list[Phrase]:
    """Those that the target has more often than luck explains, with the z-score as strength."""
    here, there = Counter(chain.from_iterable(target)), Counter(chain.from_iterable(reference))
    if not here or not reference:
        return []
    share = len(target) / (len(target) + len(reference))
    # Complaints are wordier than praise, and would otherwise be marked by every common phrase.
    wordiness = there.total() / here.total()
    common = [text for text, count in here.items() if count >= FEWEST_COMMENTS]
    tested = len({text for text, count in there.items() if count >= FEWEST_COMMENTS}.union(common))
    scored = sorted(
        (
            (_z_score(count, reference_count, share), text)
            for text in common
            if (count := here[text]) * wordiness >= (reference_count := there.get(text, 0))
        ),
        reverse=True,
    )
    # Benjamini and Hochberg's rule, as among thousands of phrases some lean one way by luck.
    while scored:
        p_value = math.erfc(scored[-1][0] / math.sqrt(2)) / 2
        if p_value <= (
            TENTATIVE_CHANCE if tentative else FALSE_DISCOVERY_RATE * len(scored) / tested
        ):
            break
        scored.pop()
    return [Phrase(text, here[text], there[text], z) for z, text in scored[:_MOST_COMPARED]]


def _voices(target: Comments, texts: set[str]) -> dict[str, set[int]]:
    """The comments that have each phrase, a sentence pasted by many counting as one."""
    voices: dict[str, set[int]] = {text: set() for text in texts}
    first_with: dict[tuple[str, ...], int] = {}
    for number, comment in enumerate(target):
        is_long = len(comment) >= _UNLIKELY_TWICE
        voice = first_with.setdefault(tuple(comment), number) if is_long else number
        for text in texts.intersection(comment):
            voices[text].add(voice)
    return voices


def _fullest(phrases: list[Phrase]) -> Iterator[Phrase]:
    """Leaves out "giao hàng" where "giao hàng chậm" can speak for it."""
    by_syllable: defaultdict[str, list[Phrase]] = defaultdict(list)
    for phrase in phrases:
        for syllable in gist(phrase.text):
            by_syllable[syllable].append(phrase)
    for phrase in phrases:
        own = gist(phrase.text)
        if not any(
            other.strength >= _FULLER_SHARE * phrase.strength and own < gist(other.text)
            for other in min((by_syllable[syllable] for syllable in own), key=len)
        ):
            yield phrase


def distinctive(
    target: Comments, reference: Comments, limit: int, *, tentative: bool = False
) -> list[Phrase]:
    """The phrases that mark the target's comments, strongest first, with no near repeats.

    `tentative` judges each phrase alone, so that few comments give a list, part of it by luck.
    """
    found = [p for p in _beyond_chance(target, reference, tentative) if tellingness(p.text)]
    voices = _voices(target, {phrase.text for phrase in found})

    def weighed(phrase: Phrase) -> Phrase:
        weight = tellingness(phrase.text) * math.sqrt(len(voices[phrase.text]) / phrase.count)
        return Phrase(phrase.text, phrase.count, phrase.reference_count, phrase.strength * weight)

    def repeats(text: str, earlier: str) -> bool:
        if are_alike(text, earlier):
            return True
        is_other_half = not set(text.split()).isdisjoint(earlier.split())
        return is_other_half and 2 * len(voices[text] & voices[earlier]) > len(voices[text])

    chosen: list[Phrase] = []
    for phrase in _fullest(sorted(map(weighed, found), key=lambda phrase: -phrase.strength)):
        if len(chosen) >= limit:
            break
        if not any(repeats(phrase.text, earlier.text) for earlier in chosen):
            chosen.append(phrase)
    return chosen
