"""What the student is told about each text: the two teachers' view, and its own label."""

from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from recipes.compact.corpus import TARGET
from recipes.compact.ngrams import NgramModel
from sentiment_core.models.loading import load_engine
from sentiment_core.text.cleaning import lacks_accents
from sentiment_core.text.preparation import spaced_words
from sentiment_core.training.examples import duplicate_key

Scores = NDArray[np.float64]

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


def teacher_scores(teacher: Path, texts: list[str]) -> Scores:
    engine = load_engine(str(teacher), lambda stage, done, total: None)
    prepared = [spaced_words(text, engine.checkpoint.preparation) for text in texts]
    return np.array([list(p.probabilities.values()) for p in engine.score(prepared)])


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
