"""Learns which neighbours point to each meaning of an abbreviation.

python -m recipes.abbreviations TRAIN_FOLDER

Reviews that write a meaning out show what stands beside it, so no labels are needed.
"""

import json
import re
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from recipes.compact.corpus import public_reviews
from sentiment_core.text.abbreviations import MEANINGS, WEIGHTS_FILE, clues
from sentiment_core.text.cleaning import tokenize

WRITTEN_AS = {
    "nghìn": r"nghìn|ngàn|(?<=\d )_k",
    "k": r"(?<=vitamin )[a-e]",
    "đăng ký": r"đăng k[ýí]",
}
UNUSUAL_SHARE = 0.1
"""How often an abbreviation is taken to have a meaning other than its usual one."""
RARER = {"nghìn": 0.01, "k": 0.002}
"""A price is nearly always typed with its k attached."""
SMALLEST_WEIGHT = 0.25


def contexts(lines: list[str], meaning: str) -> list[list[str]]:
    pattern = re.compile(rf"(\S*) (?:{WRITTEN_AS.get(meaning, meaning)}) (?=(\S*))")
    return [clues(*found)[1:] for line in lines for found in pattern.findall(line)]


def weights(usual: list[list[str]], other: list[list[str]], share: float) -> dict[str, float]:
    counter = CountVectorizer(analyzer=list, min_df=2)
    features = counter.fit_transform(usual + other)
    model = LogisticRegression(C=3, class_weight={0: 1, 1: share * len(usual) / len(other)})
    model.fit(features, np.repeat([0, 1], [len(usual), len(other)]))
    found = zip(counter.get_feature_names_out(), model.coef_[0].tolist(), strict=True)
    return {"": round(model.intercept_.item(), 1)} | {
        clue: round(weight, 1) for clue, weight in found if abs(weight) >= SMALLEST_WEIGHT
    }


def main(folder: Path) -> None:
    reviews = public_reviews(folder)
    texts = reviews.text[reviews.part == "train"].unique()
    lines = [f" {' '.join(token.text for token in tokenize(text))} ".lower() for text in texts]
    lines = [re.sub(r"(?<=\d)k ", " _k ", line) for line in lines]
    seen = {word: contexts(lines, word) for word in set().union(*MEANINGS.values())}
    learned = {
        f"{usual}/{other}": weights(seen[usual], seen[other], RARER.get(other, UNUSUAL_SHARE))
        for usual, *others in MEANINGS.values()
        for other in others
    }
    text = json.dumps(learned, ensure_ascii=False, separators=(",", ":"))
    WEIGHTS_FILE.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
