"""Fits the linear model that gives a second opinion on each complaint's issue."""

from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from recipes.compact.remarks import Labelled
from sentiment_core.text.preparation import cleaned
from sentiment_core.topics.heads import classes
from sentiment_core.topics.wording import WORDING_FILE, terms

SMALLEST_WEIGHT = 0.1
"""Dropping those below it leaves a thirtieth of the weights."""


def fit(labelled: list[Labelled], output: Path) -> None:
    names = [name for name in classes() if name[0] != "+"]
    quotes, wanted = zip(
        *(
            (terms(word.text for word in cleaned(row.text[start:end])), names.index(tag))
            for row in labelled
            for start, end, tag in row.spans
            if tag[0] != "+"
        ),
        strict=True,
    )
    counter = TfidfVectorizer(analyzer=list, min_df=2, use_idf=False)
    model = LinearSVC(C=0.7, tol=0.01, random_state=0).fit(counter.fit_transform(quotes), wanted)
    weights = np.zeros((model.n_features_in_, len(names)), np.float16)
    bias = np.full(len(names), -2, np.float32)
    weights[:, model.classes_], bias[model.classes_] = model.coef_.T, model.intercept_
    places = np.flatnonzero(np.abs(weights) > SMALLEST_WEIGHT).astype(np.int32)
    save_file(
        {"places": places, "weights": weights.flat[places], "bias": bias},
        output / WORDING_FILE,
        {"terms": "|".join(counter.get_feature_names_out())},
    )
