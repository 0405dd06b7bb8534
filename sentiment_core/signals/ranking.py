"""Which phrases mark one group of comments against another."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    count: int
    reference_count: int
    strength: float


def distinctive(
    target: Sequence[Sequence[str]], reference: Sequence[Sequence[str]], limit: int
) -> list[Phrase]:
    here, there = Counter(chain.from_iterable(target)), Counter(chain.from_iterable(reference))
    if not here or not reference:
        return []
    share = len(target) / (len(target) + len(reference))
    found = []
    for text, count in here.items():
        total = count + there[text]
        z = (count - 0.5 - total * share) / math.sqrt(total * share * (1 - share))
        if count >= 3 and z > 3:
            found.append(Phrase(text, count, there[text], z))
    return sorted(found, key=lambda phrase: -phrase.strength)[:limit]
