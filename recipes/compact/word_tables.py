"""Step 4: what is learned from the labelled remarks' words alone, without the network."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from recipes.compact.remarks import Labelled
from sentiment_core.text.preparation import cleaned
from sentiment_core.topics import issue_words, wording
from sentiment_core.topics.heads import classes
from sentiment_core.topics.tagging import COMPOUNDS_FILE

SMALLEST_WEIGHT = 0.1
"""Dropping those below it leaves a thirtieth of the weights."""
FEWEST_USES, MOST_PARTED, LEAST_SHARE = 8, 0.02, 0.15
"""Of a compound. The last is a share of the uses of its rarer syllable."""


def learn_wordings(labelled: list[Labelled], output: Path) -> None:
    """Counts each issue's words, and fits the linear model that gives a second opinion."""
    remarks = [(row.text[start:end], tag) for row in labelled for start, end, tag in row.spans]
    complaints = [(quote, tag) for quote, tag in remarks if tag[0] != "+"]
    issue_words.save(complaints, output)

    names = [name for name in classes() if name[0] != "+"]
    terms = [wording.terms(word.text for word in cleaned(quote)) for quote, _ in complaints]
    wanted = [names.index(tag) for _, tag in complaints]
    counter = TfidfVectorizer(analyzer=list, min_df=2, use_idf=False)
    model = LinearSVC(C=0.7, tol=0.01, random_state=0).fit(counter.fit_transform(terms), wanted)
    weights = np.zeros((model.n_features_in_, len(names)), np.float16)
    bias = np.full(len(names), -2, np.float32)
    weights[:, model.classes_], bias[model.classes_] = model.coef_.T, model.intercept_
    places = np.flatnonzero(np.abs(weights) > SMALLEST_WEIGHT).astype(np.int32)
    save_file(
        {"places": places, "weights": weights.flat[places], "bias": bias},
        output / wording.FILE,
        {"terms": "|".join(counter.get_feature_names_out())},
    )


def learn_compounds(labelled: list[Labelled]) -> None:
    """The pairs of syllables that belong together, which a remark should not part."""
    syllables, pairs, parted = Counter[str](), Counter[str](), Counter[str]()
    for row in labelled:
        words, edges = cleaned(row.text), {edge for span in row.spans for edge in span[:2]}
        syllables.update(word.text for word in words)
        for first, second in pairwise(words):
            if first.text.isalpha() and second.text.isalpha() and row.spans:
                pairs[pair := f"{first.text} {second.text}"] += 1
                parted[pair] += first.end in edges or second.start in edges
    kept = sorted(
        pair
        for pair, uses in pairs.items()
        if uses >= max(FEWEST_USES, LEAST_SHARE * min(syllables[each] for each in pair.split()))
        and parted[pair] <= MOST_PARTED * uses
    )
    COMPOUNDS_FILE.write_text("".join(f"{pair}\n" for pair in kept), encoding="utf-8")
