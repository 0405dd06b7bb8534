"""Finds the pairs of syllables that belong together, which a remark should not part."""

from collections import Counter
from itertools import pairwise

from recipes.compact.remarks import Labelled
from sentiment_core.text.preparation import cleaned
from sentiment_core.topics.compounds import PAIRS_FILE

FEWEST_USES, MOST_PARTED, LEAST_SHARE = 8, 0.02, 0.15
"""The last is of the uses of the pair's rarer syllable."""


def learn(labelled: list[Labelled]) -> None:
    syllables, pairs, parted = (
        Counter[str](),
        Counter[tuple[str, str]](),
        Counter[tuple[str, str]](),
    )
    for row in labelled:
        words, edges = cleaned(row.text), {edge for span in row.spans for edge in span[:2]}
        syllables.update(word.text for word in words)
        for first, second in pairwise(words):
            if first.text.isalpha() and second.text.isalpha() and row.spans:
                pairs[first.text, second.text] += 1
                parted[first.text, second.text] += first.end in edges or second.start in edges
    kept = sorted(
        " ".join(pair)
        for pair, uses in pairs.items()
        if uses >= max(FEWEST_USES, LEAST_SHARE * min(syllables[each] for each in pair))
        and parted[pair] <= MOST_PARTED * uses
    )
    PAIRS_FILE.write_text("".join(f"{pair}\n" for pair in kept), encoding="utf-8")
