"""Trains `compact` from the public reviews and our own sentences.

python -m recipes.compact TRAIN_FOLDER WORK_FOLDER

A stage whose result is already in the work folder is not run again. The model ends in
WORK_FOLDER/compact; copy its files over those in sentiment_core/compact to ship it.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from recipes.compact import compounds, labelling, student, teacher, understanding
from recipes.compact.corpus import public_reviews, written_sentences
from recipes.compact.distillation import distil
from recipes.compact.lessons import labelled_comments
from recipes.compact.ngrams import NgramModel
from sentiment_core.models.catalog import fetch


def _base(name: str) -> Path:
    return fetch(name, lambda stage, done, total: None).folder


def _is_missing(model: Path) -> bool:
    return not (model / "config.json").exists()


def main(data: Path, work: Path) -> None:
    reviews = public_reviews(data)
    written = written_sentences(reviews)
    training = reviews[reviews.part == "train"].drop_duplicates("key")
    ngrams = NgramModel(training)

    first, second = work / "teacher-first", work / "teacher"
    if _is_missing(first):
        teacher.teach(teacher.BASE, teacher.first_lessons(reviews), reviews, first, 4e-5)
    if _is_missing(second):
        lessons = teacher.second_lessons(reviews, written, ngrams)
        teacher.teach(str(first), lessons, reviews, second, 2.5e-5)

    table, scores = labelling.worth_labelling(reviews, ngrams), work / "teacher-scores.npy"
    if not scores.exists():
        np.save(scores, labelling.teacher_scores(second, list(table.text)))
    table = labelling.blended(table, np.load(scores), ngrams.probabilities(table.text))

    untrained = work / "student"
    if _is_missing(untrained):
        student.create(_base(student.BASE), [*training.text, *list(written.text) * 3], untrained)
    both = [table.assign(written=False), written.assign(written=True)]
    classifier = work / "classifier"
    if _is_missing(classifier):
        distil(untrained, pd.concat(both, ignore_index=True), classifier, epochs=5, rate=3e-4)
    understanding.teach(classifier, data, reviews, work / "compact", epochs=13)
    compounds.learn(labelled_comments(data, reviews, written))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public training files")
    parser.add_argument("work", type=Path, help="where the teachers and the student are kept")
    main(**vars(parser.parse_args()))
