"""How well what a method found agrees with the labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import average_precision_score, f1_score

from recipes.compact.remarks import Labelled
from sentiment_core.results import NOISE
from sentiment_core.topics.catalogue import issues

FEWEST_COMMENTS = 5


class Found(NamedTuple):
    """None where a method has no such output."""

    issues: list[str]
    """Catalogue ids, or a rival's own groups."""
    complaint_topics: list[str] | None = None
    probabilities: dict[str, float] | None = None
    kind: str | None = None
    urgency: float | None = None
    spans: list[tuple[int, int]] | None = None


def f1(true: Iterable[bool], said: Iterable[bool]) -> float:
    pairs = Counter(zip(true, said, strict=True))
    return (
        2
        * pairs[True, True]
        / max(2 * pairs[True, True] + pairs[True, False] + pairs[False, True], 1)
    )


def _overlap_f1(true: set[object], said: set[object]) -> float:
    return 2 * len(true & said) / max(len(true) + len(said), 1)


def _comments_by_name(names: Iterable[Iterable[str]]) -> dict[str, set[object]]:
    comments: dict[str, set[object]] = {}
    for at, some in enumerate(names):
        for name in some:
            comments.setdefault(name, set()).add(at)
    return comments


def issue_f1(rows: Sequence[Labelled], found: Sequence[Found]) -> float:
    """A rival knows no catalogue, so each issue is given whichever of its groups fits best."""
    true = _comments_by_name([s.tag for s in row.spans if s.tag in issues()] for row in rows)
    said = _comments_by_name(each.issues for each in found)
    by_id = said.keys() <= issues().keys()
    return float(
        np.mean(
            [
                max(_overlap_f1(wanted, group) for group in groups)
                for issue, wanted in true.items()
                if len(wanted) >= FEWEST_COMMENTS
                for groups in [[said.get(issue, set())] if by_id else said.values()]
            ]
        )
    )


def _complaint_topics(row: Labelled) -> set[str]:
    tags = [span.tag for span in row.spans if span.tag[0] != "+"]
    return {issues()[tag].topic if tag in issues() else tag[1:] for tag in tags}


def figures(rows: Sequence[Labelled], found: Sequence[Found]) -> dict[str, float]:
    table = {"issues, mean F1": issue_f1(rows, found)}
    if found[0].probabilities is None:
        return table
    pairs = list(zip(rows, found, strict=True))
    topics = [_complaint_topics(row) for row in rows]
    table["topics complained of, F1"] = _overlap_f1(
        {(at, topic) for at, some in enumerate(topics) for topic in some},
        {(at, topic) for at, each in enumerate(found) for topic in each.complaint_topics},
    )
    for name, some in {
        "has a complaint, F1": pairs,
        "the same among positive comments": [p for p in pairs if p[0].sentiment == "positive"],
    }.items():
        table[name] = f1(
            (bool(_complaint_topics(row)) for row, _ in some),
            (bool(each.complaint_topics) for _, each in some),
        )
    labels = [max(each.probabilities, key=each.probabilities.get) for each in found]
    table["sentiment, macro F1"] = f1_score(
        [row.sentiment for row in rows], labels, average="macro"
    )
    table["positive against negative"] = np.mean(
        [
            (each.probabilities["positive"] > each.probabilities["negative"])
            == (row.sentiment == "positive")
            for row, each in pairs
            if row.sentiment != "neutral"
        ]
    )
    for name, kinds in {"questions, F1": ["question"], "adverts and filler, F1": NOISE}.items():
        if sum(row.kind in kinds for row in rows) >= 2 * FEWEST_COMMENTS:
            table[name] = f1((r.kind in kinds for r in rows), (f.kind in kinds for f in found))
    table["urgency 2 or more, average precision"] = average_precision_score(
        [row.urgency >= 2 for row in rows], [each.urgency for each in found]
    )
    if found[0].spans is not None:
        table["remarks with both ends exact, F1"] = _overlap_f1(
            {(at, *span[:2]) for at, row in enumerate(rows) for span in row.spans},
            {(at, *span) for at, each in enumerate(found) for span in each.spans},
        )
    return table
