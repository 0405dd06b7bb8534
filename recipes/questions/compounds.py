"""Finds the words of two syllables in the training reviews, so that a question's stay whole.

python -m recipes.questions.compounds DATA_FOLDER
"""

import csv
import math
import re
import sys
from collections import Counter
from itertools import chain, pairwise
from pathlib import Path

from langnghe.asking.glossary import COMPOUNDS_FILE
from sentiment_core.text.spelling import is_syllable, respell

FEWEST_USES, LEAST_ASSOCIATION = 3, 0.3
"""Association is pointwise mutual information, scaled to run from -1 to 1."""
FREE_SYLLABLES, TIGHTEST_SHARE = 130, 0.7


def main(data: Path) -> None:
    with (data / "train/reviews_starred.csv").open(encoding="utf-8", newline="") as file:
        texts = {row["text"].lower() for row in csv.DictReader(file) if not row["text"].isascii()}
    for written in (Path(__file__).parents[1] / "compact/written").glob("*.txt"):
        texts.update(written.read_text(encoding="utf-8").lower().splitlines())
    words = re.findall(r"\w+|[^\w ]", "\n".join(sorted(texts)))
    singles, uses = Counter(words), Counter(pairwise(words))
    # A syllable that stands beside very many others, as "rất" does, is a word of its own.
    free = {word for word, _ in Counter(chain(*uses)).most_common(FREE_SYLLABLES)}
    association = {
        (first, second): math.log(count * len(words) / singles[first] / singles[second])
        / math.log(len(words) / count)
        for (first, second), count in uses.items()
        if count >= FEWEST_USES and is_syllable(first) and is_syllable(second) and first != second
    }
    bonds = [0, *(association.get(pair, 0) for pair in pairwise(words)), 0]
    # In "chất lượng sản phẩm", the middle pair is the loosest.
    tightest = Counter(
        pair
        for pair, before, own, after in zip(
            pairwise(words), bonds, bonds[1:], bonds[2:], strict=False
        )
        if own >= max(before, after, LEAST_ASSOCIATION)
    )
    pairs = dict.fromkeys(
        " ".join(map(respell, pair))
        for pair, count in sorted(tightest.items(), key=lambda item: (-item[1], item[0]))
        if count >= TIGHTEST_SHARE * uses[pair] and free.isdisjoint(pair)
        if not "".join(pair).isascii()
    )
    COMPOUNDS_FILE.write_text("\n".join(pairs) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
