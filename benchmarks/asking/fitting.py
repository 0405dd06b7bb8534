"""Fits the weights with which Ask ranks places, and shows what each threshold would refuse.

python -m benchmarks.asking.fitting DATA_FOLDER CACHE_FOLDER HALF...

Each question is scored by weights that were fitted without it. Only judged comments are fitted on.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.asking import judging
from benchmarks.asking.__main__ import workspace_of
from benchmarks.asking.judging import FIRST, Asked, key_of
from db.analysis.filters import Filters
from db.reviews import comments
from langnghe.asking import matching, retriever
from langnghe.asking.question import understand

FOLDS, DEEPEST = 5, 8


class Ranking(NamedTuple):
    """Of the best place in each of the first comments. A mark is None if it is not judged."""

    asked: Asked
    signs: np.ndarray
    marks: list[bool | None]


def rankings(data: Path, cache: Path, half: str) -> Iterator[Ranking]:
    judged = judging.judgements(half)
    for asked in judging.questions(half):
        workspace, _ = workspace_of(data / "exports" / asked.file, cache)
        question = understand(workspace, Filters(), asked.question)
        with workspace.db.read() as connection:
            sought = retriever.sought_in(connection, question.subject)
            places, own = retriever.candidates(connection, question, sought) if sought else ([], {})
            if not any(question.wants(place.side) for place in places):
                continue
            signs = matching.signs(question, sought, places)
            table = np.array([signs[name] for name in matching.WEIGHTS], float).T
            best: dict[int, int] = {}
            for at in np.argsort(-table @ list(matching.WEIGHTS.values())):
                if question.wants(places[at].side):
                    best.setdefault(places[at].text_id, at)
            first = list(best)[: DEEPEST if asked.answerable else DEEPEST // 2]
            loaded = comments.load(connection, [max(own[id]).id for id in first])
        marks = [asked.answerable and judged.get((asked.id, key_of(each))) for each in loaded]
        yield Ranking(asked, table[[best[id] for id in first]], marks)


def fitted(some: list[Ranking]) -> LogisticRegression:
    rows = (zip(each.signs, each.marks, strict=True) for each in some)
    signs, marks = zip(*(row for own in rows for row in own if row[1] is not None), strict=True)
    return LogisticRegression(C=3, max_iter=300).fit(np.array(signs)[:, 1:], marks)


def main(data: Path, cache: Path, halves: list[str]) -> None:
    every = [each for half in halves for each in rankings(data, cache, half)]
    model = fitted(every)
    weights = np.round([*model.intercept_, *model.coef_[0]], 2).tolist()
    print(dict(zip(matching.WEIGHTS, weights, strict=True)))
    scored = []
    for fold in range(FOLDS):
        model = fitted([each for at, each in enumerate(every) if at % FOLDS != fold])
        for asked, signs, marks in every[fold::FOLDS]:
            chances = model.predict_proba(signs[:, 1:])[:, 1]
            right = sum(marks[at] is True for at in np.argsort(-chances)[:FIRST])
            scored.append((asked, chances.max(), right))
    for half in halves:
        own = judging.questions(half)
        answerable = sum(asked.answerable for asked in own)
        for least in (0.4, 0.44, 0.48, 0.52, 0.56):
            given = [
                (asked, right) for asked, best, right in scored if best >= least and asked in own
            ]
            print(
                f"{half}, from {least}:",
                f"{sum(right for _, right in given) / FIRST / answerable:.1%} on the point;",
                f"answers {sum(asked.answerable for asked, _ in given)} of {answerable} answerable",
                f"and {sum(not asked.answerable for asked, _ in given)} of the others",
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
