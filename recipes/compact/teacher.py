"""The costly half of the teacher: XLM-R base, fine-tuned by the product's own training job."""

from pathlib import Path

import numpy as np
import pandas as pd

from recipes.compact.corpus import examples
from recipes.compact.ngrams import NgramModel
from sentiment_core.training.job import fine_tune

BASE = "FacebookAI/xlm-roberta-base"
LONGEST = 70
"""In words. A long review costs as much as several short ones and teaches no more."""


def _short(reviews: pd.DataFrame) -> pd.DataFrame:
    short = reviews[(reviews.part == "train") & (reviews.text.str.split().str.len() <= LONGEST)]
    return short.drop_duplicates("key").sample(frac=1, random_state=0)


def first_lessons(reviews: pd.DataFrame) -> pd.DataFrame:
    """Most of AIVIVN, and from the rest as many complaints as praises, from every source."""
    short = _short(reviews)
    others = short[short.source != "aivivn"]
    polarity = (others.positive - others.negative).round()
    return pd.concat(
        [short[short.source == "aivivn"], others.groupby([others.source, polarity]).head(450)]
    )


def second_lessons(
    reviews: pd.DataFrame, written: pd.DataFrame, ngrams: NgramModel
) -> pd.DataFrame:
    """Our own sentences, AIVIVN and app reviews again, and new reviews that n-grams find hard."""
    short = _short(reviews)
    new = short.drop(first_lessons(reviews).index)
    doubt = 1.1 - ngrams.probabilities(new.text).max(1)
    hard = new.iloc[np.argsort(doubt * np.random.default_rng(0).random(len(new)))[-11_000:]]
    again = short[short.source.isin(["aivivn", "google-play"])].head(9000)
    return pd.concat([written, written, again, hard])


def teach(
    base: str, lessons: pd.DataFrame, reviews: pd.DataFrame, output: Path, rate: float
) -> None:
    tuning = examples(reviews[(reviews.part == "tune") & (reviews.source == "aivivn")])
    chosen = {"epochs": 1, "learning_rate": rate, "rehearse": False}
    for history in fine_tune(base, examples(lessons), tuning, output, chosen, lambda *_: None):
        if len(history.losses) % 20 == 0 or history.epochs:
            print(len(history.losses), "of", history.steps, *history.epochs, flush=True)
