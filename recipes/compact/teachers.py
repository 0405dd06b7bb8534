"""Step 1: what the two teachers learn from. One is XLM-R base, and the other counts words."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import vstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from recipes.compact.corpus import TARGET
from sentiment_core.models.loading import load_engine
from sentiment_core.text.preparation import cleaned, spaced_words

Scores = NDArray[np.float64]

BASE = "FacebookAI/xlm-roberta-base"
LONGEST = 70
"""In words. A long review costs as much as several short ones and teaches no more."""


class NgramModel:
    """TF-IDF of one to three words under a logistic regression."""

    def __init__(self, table: pd.DataFrame) -> None:
        self._vectorizer = TfidfVectorizer(
            tokenizer=lambda text: ["^", *(token.text for token in cleaned(text)), "$"],
            token_pattern=None,
            lowercase=False,
            ngram_range=(1, 3),
            min_df=3,
            sublinear_tf=True,
            dtype=np.float32,
        )
        features = self._vectorizer.fit_transform(table.text)
        # Soft targets are fitted as one weighted copy of the text for each label.
        weights = table[TARGET].to_numpy() * np.where(table.source == "aivivn", 2, 1)[:, None]
        self._regression = LogisticRegression(C=5, max_iter=80, tol=1e-5).fit(
            vstack([features] * len(TARGET)),
            np.repeat(range(len(TARGET)), len(table)),
            sample_weight=weights.T.ravel(),
        )

    def probabilities(self, texts: Iterable[str]) -> Scores:
        return np.asarray(self._regression.predict_proba(self._vectorizer.transform(texts)))


def two_rounds(
    reviews: pd.DataFrame, written: pd.DataFrame, ngrams: NgramModel
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """What XLM-R learns from first, and then at a lower rate."""
    short = reviews[(reviews.part == "train") & (reviews.text.str.split().str.len() <= LONGEST)]
    short = short.drop_duplicates("key").sample(frac=1, random_state=0)

    # Most of AIVIVN, and from the rest as many complaints as praises, from every source.
    others = short[short.source != "aivivn"]
    polarity = (others.positive - others.negative).round()
    balanced = others.groupby([others.source, polarity]).head(450)
    first = pd.concat([short[short.source == "aivivn"], balanced])

    # Our own sentences, AIVIVN and app reviews again, and new reviews that n-grams find hard.
    new = short.drop(first.index)
    doubt = 1.1 - ngrams.probabilities(new.text).max(1)
    hard = new.iloc[np.argsort(doubt * np.random.default_rng(0).random(len(new)))[-11_000:]]
    again = short[short.source.isin(["aivivn", "google-play"])].head(9000)
    return first, pd.concat([written, written, again, hard])


def scores(teacher: Path, texts: list[str]) -> Scores:
    engine = load_engine(str(teacher), lambda stage, done, total: None)
    prepared = [spaced_words(text, engine.checkpoint.preparation) for text in texts]
    return np.array([list(p.probabilities.values()) for p in engine.score(prepared)])
