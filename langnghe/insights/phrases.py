"""The phrases of an alert: what its complaints say more than usual, or else most.

Complaints with one issue count together, under their most typical wording. Other remarks count
by their exact wording.
"""

import math
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from db.analysis import figures
from db.analysis.filters import Filters
from langnghe.insights.issues import excess
from langnghe.workspace import Workspace

# Enough to rank any phrase worth acting on, and it keeps the time level as data grows.
SAMPLE_SIZE = 3_000
FEWEST_COMMENTS, FEWEST_RISING = 2, 3
FALSE_DISCOVERY_RATE = 0.05
_TYPICAL_SHARE = 0.25
"""A word that a smaller share of an issue's remarks have makes a wording less typical."""


class Subject(NamedTuple):
    issue: str | None
    wording: str
    """Empty where there is an issue."""


class Sample(NamedTuple):
    comments: int
    wordings: dict[Subject, list[str]]
    """One for each comment that speaks of the subject."""


def draw_sample(workspace: Workspace, filters: Filters, about: int) -> Sample:
    """Never from filler or copy-pasted comments, where one text would outvote real customers."""
    share = min(1.0, SAMPLE_SIZE / max(about, 1))
    with workspace.db.read() as connection:
        rows = figures.sample_complaints(connection, replace(filters, skip_noise=True), share)
    said: dict[Subject, dict[int, str]] = defaultdict(dict)
    for comment, issue, wording in rows:
        if wording:
            said[Subject(issue, "" if issue else wording)][comment] = wording
    wordings = {subject: list(each.values()) for subject, each in said.items()}
    return Sample(len({row[0] for row in rows}), wordings)


def typical(wordings: list[str]) -> str:
    """The one with most of the words that the others use, and fewest that they do not."""
    uses = Counter(word for wording in wordings for word in set(wording.split()))
    repeats = Counter(wordings)

    def fit(wording: str) -> float:
        words = wording.split()
        shared = sum(uses[word] - 1 for word in set(words)) - _TYPICAL_SHARE * len(words) * len(
            wordings
        )
        return shared + 3 * repeats[wording]

    return max(sorted(repeats), key=fit)


def commonest(sample: Sample, limit: int) -> list[str]:
    ranked = sorted(sample.wordings.values(), key=len, reverse=True)
    return [typical(said) for said in ranked[:limit] if len(said) >= FEWEST_COMMENTS]


def beyond_chance(target: Sample, reference: Sample, limit: int) -> list[str]:
    """What the target says more often than the reference, by more than luck explains."""
    if not target.comments or not reference.comments:
        return []
    share = target.comments / (target.comments + reference.comments)
    tested = {
        subject
        for sample in (target, reference)
        for subject, said in sample.wordings.items()
        if len(said) >= FEWEST_RISING
    }
    z_scores = {
        subject: excess(len(said), len(reference.wordings.get(subject, ())), share)
        for subject, said in target.wordings.items()
        if len(said) >= FEWEST_RISING
    }
    ranked = sorted(z_scores, key=lambda subject: -z_scores[subject])
    # Benjamini and Hochberg's rule, as among hundreds of subjects some lean one way by luck.
    while ranked:
        p_value = math.erfc(z_scores[ranked[-1]] / math.sqrt(2)) / 2
        if p_value <= FALSE_DISCOVERY_RATE * len(ranked) / len(tested):
            break
        ranked.pop()
    return [typical(target.wordings[subject]) for subject in ranked[:limit]]
