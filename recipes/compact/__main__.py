"""Trains `compact` from the public reviews and our own sentences.

python -m recipes.compact TRAIN_FOLDER WORK_FOLDER

A stage whose result is already in the work folder is not run again. The model ends in
WORK_FOLDER/compact; copy its files over those in sentiment_core/compact to ship it. The list of
compounds, in sentiment_core/topics, is rewritten in place.
"""

import argparse
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

from recipes.compact import distillation, lessons, student, teachers, understanding, word_tables
from recipes.compact.corpus import examples, public_reviews, written_sentences
from recipes.compact.remarks import labelled_comments
from sentiment_core.training.examples import Example
from sentiment_core.training.job import fine_tune


def _teach(
    base: str | Path, shown: Iterable[Example], tuning: list[Example], output: Path, **chosen: float
) -> None:
    """One pass of the product's own training job, which goes on after a kill."""
    if (output / "config.json").exists():
        return
    chosen |= {"epochs": 1, "rehearse": False}
    for history in fine_tune(str(base), list(shown), tuning, output, chosen, lambda *_: None):
        if len(history.losses) % 100 == 0 or history.epochs:
            print(len(history.losses), "of", history.steps, *history.epochs, flush=True)


def main(data: Path, work: Path) -> None:
    reviews = public_reviews(data)
    written = written_sentences(reviews)
    training = reviews[reviews.part == "train"].drop_duplicates("key")
    tuning = examples(reviews[(reviews.part == "tune") & (reviews.source == "aivivn")])

    ngrams = teachers.NgramModel(training)
    first, second = teachers.two_rounds(reviews, written, ngrams)
    _teach(teachers.BASE, examples(first), tuning, work / "teacher-first", learning_rate=4e-5)
    _teach(work / "teacher-first", examples(second), tuning, work / "teacher", learning_rate=2.5e-5)

    table, scores = distillation.worth_labelling(reviews, ngrams), work / "teacher-scores.npy"
    if not scores.exists():
        np.save(scores, teachers.scores(work / "teacher", list(table.text)))
    taught = distillation.blended(table, np.load(scores), ngrams.probabilities(table.text))
    untrained, classifier = work / "student", work / "classifier"
    if not (untrained / "config.json").exists():
        student.create([*training.text, *list(written.text) * 3], untrained)
    settings = {"learning_rate": 3e-4, "batch_size": 64, "weight_decay": 0.05}
    _teach(untrained, distillation.lessons(taught, written), tuning, classifier, **settings)

    labelled = labelled_comments(data, reviews, written)
    epoch = partial(lessons.epoch, labelled, reviews, written)
    understanding.train(classifier, epoch, work / "compact", epochs=13)
    word_tables.learn_wordings(labelled, work / "compact")
    word_tables.learn_compounds(labelled)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public training files")
    parser.add_argument("work", type=Path, help="where the teachers and the student are kept")
    main(**vars(parser.parse_args()))
