"""The cheap half of the teacher: TF-IDF of one to three words under a logistic regression."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import vstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from recipes.compact.corpus import TARGET
from sentiment_core.text.preparation import cleaned


def _words(text: str) -> list[str]:
    return ["^", *(token.text for token in cleaned(text)), "$"]


class NgramModel:
    def __init__(self, table: pd.DataFrame) -> None:
        self._vectorizer = TfidfVectorizer(
            tokenizer=_words,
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

    def probabilities(self, texts: Iterable[str]) -> NDArray[np.float64]:
        return np.asarray(self._regression.predict_proba(self._vectorizer.transform(texts)))
