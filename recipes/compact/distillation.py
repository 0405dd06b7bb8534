"""Step 2: the student's lessons in sentiment, from the teachers and from our own sentences."""

from collections.abc import Iterator
from random import Random

import numpy as np
import pandas as pd

from recipes.compact.compositions import Composer
from recipes.compact.corpus import TARGET, examples
from recipes.compact.teachers import NgramModel, Scores
from recipes.compact.variations import vary
from sentiment_core.text.cleaning import lacks_accents
from sentiment_core.training.examples import Example, duplicate_key

EPOCHS, WRITTEN_COPIES, COMPOSED_ROUNDS = 5, 4, 2200
CLAUSES = 30_000
LONGEST = 130
"""In words. Longer reviews are a seventieth of the texts and an eighth of the work."""


def _clauses(training: pd.DataFrame, reviews: pd.DataFrame) -> pd.DataFrame:
    """Parts of reviews, more of them from those that are not all praise."""
    parts = training.assign(text=training.text.str.split(r"[.!\n]+|, | nhưng ")).explode("text")
    parts = parts.assign(text=parts.text.str.strip(), source="clause")
    parts = parts[parts.text.str.split().str.len().between(2, 22)]
    parts = parts.assign(key=parts.text.map(duplicate_key)).drop_duplicates("key")
    parts = parts[~parts.key.isin(reviews.key)].reset_index(drop=True)
    order = (1.3 - parts.positive) * np.random.default_rng(0).random(len(parts))
    return parts.loc[order.nlargest(CLAUSES).index]


def worth_labelling(reviews: pd.DataFrame, ngrams: NgramModel) -> pd.DataFrame:
    """Training reviews and clauses, less most of the plain praise, which is half of the data."""
    training = reviews[reviews.part == "train"].drop_duplicates("key")
    obvious = (ngrams.probabilities(training.text)[:, 2] > 0.93) & (training.source != "aivivn")
    dropped = obvious & (np.random.default_rng(0).random(len(training)) < 0.6)
    kept = training[~dropped & (training.text.str.split().str.len() <= LONGEST)]
    return pd.concat([kept, _clauses(training, reviews)], ignore_index=True)


def blended(table: pd.DataFrame, teacher: Scores, ngrams: Scores) -> pd.DataFrame:
    """A text's own label counts for up to a third, and for nothing if the teachers deny it."""
    own, is_clause = table[TARGET].to_numpy(), (table.source == "clause").to_numpy()
    trust = np.select([table.text.map(lacks_accents), is_clause], [0.25, 0.8], 0.65)[:, None]
    view = trust * teacher + (1 - trust) * ngrams
    support = np.clip(4 * (view * own).sum(1) - 0.4, 0, 1) * ~is_clause
    target = view + support[:, None] / 3 * (own - view)
    # Five stars come with filler too, and only the large teacher can tell that it says nothing.
    no_opinion = (teacher.argmax(1) == 1) & ((own[:, 0] < 0.9) | is_clause)
    target[no_opinion] = (teacher**2 / (teacher**2).sum(1, keepdims=True))[no_opinion]
    return table.assign(**dict(zip(TARGET, target.T, strict=True)))


def lessons(taught: pd.DataFrame, written: pd.DataFrame) -> Iterator[Example]:
    """All the epochs in a row, as each has its texts typed in other ways."""
    is_plain = (taught.positive > 0.93) & (taught.source != "aivivn")
    again = [written] * (WRITTEN_COPIES - 1) + [taught[taught.source == "aivivn"]]
    chance = Random(len(taught) + len(written))
    composer = Composer(taught, written, chance)
    for _ in range(EPOCHS):
        # Plain praise is soon learned, so each epoch takes only some of it.
        praise = taught[is_plain].sample(frac=0.6, random_state=chance.getrandbits(31))
        chosen = examples(pd.concat([taught[~is_plain], written, praise, *again]))
        for example in [*chosen, *composer.compose(COMPOSED_ROUNDS)]:
            yield Example(vary(example.text, chance), example.target)
