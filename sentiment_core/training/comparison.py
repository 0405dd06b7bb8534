"""Two models on the same labelled comments, and whether they differ by more than chance."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

from sentiment_core.analyzer import Analyzer
from sentiment_core.errors import UserError
from sentiment_core.models import catalog
from sentiment_core.results import Label, Prediction, Progress
from sentiment_core.training.examples import Example, duplicate_key, fingerprint
from sentiment_core.training.metrics import Figures, measure

Verdict = Literal["better", "worse", "unclear"]

SIGNIFICANCE = 0.05
_SCORED_AT_ONCE = 200


class Change(NamedTuple):
    text: str
    before: Label
    after: Label
    true: Label | None


@dataclass(frozen=True)
class Side:
    model: str
    figures: Figures
    per_second: float


@dataclass(frozen=True)
class Difference:
    fixed: int
    broken: int
    p_value: float
    """McNemar's exact test: how often chance alone would split the two counts so unevenly."""

    @classmethod
    def of(cls, changes: Sequence[Change]) -> Self:
        from scipy.stats import binom

        fixed = sum(change.after == change.true for change in changes)
        broken = sum(change.before == change.true for change in changes)
        tail = binom.cdf(min(fixed, broken), fixed + broken, 0.5)
        return cls(fixed, broken, min(1.0, 2 * float(tail)))

    @property
    def verdict(self) -> Verdict:
        if self.p_value >= SIGNIFICANCE:
            return "unclear"
        return "better" if self.fixed > self.broken else "worse"


@dataclass(frozen=True)
class Comparison:
    current: Side
    candidate: Side
    difference: Difference

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Self:
        current, candidate = (
            Side(**side | {"figures": Figures(**side["figures"])})
            for side in (saved["current"], saved["candidate"])
        )
        return cls(current, candidate, Difference(**saved["difference"]))


def predict_all(
    analyzers: Sequence[Analyzer], texts: Sequence[str], progress: Progress
) -> list[tuple[list[Prediction], float]]:
    """Each one's answers and comments a second. They take turns, so a busy moment slows all."""
    answers: list[list[Prediction]] = [[] for _ in analyzers]
    seconds = [0.0] * len(analyzers)
    for analyzer in analyzers:
        analyzer.predict(texts[:8])  # The first call pays for loading.
    for start in range(0, len(texts), _SCORED_AT_ONCE):
        progress("measure", start, len(texts))
        for at, analyzer in enumerate(analyzers):
            began = time.perf_counter()
            answers[at] += analyzer.predict(texts[start : start + _SCORED_AT_ONCE])
            seconds[at] += time.perf_counter() - began
    return [(said, len(texts) / took) for said, took in zip(answers, seconds, strict=True)]


def trained_on(*analyzers: Analyzer) -> set[str]:
    """The fingerprints of the texts that any of these was fine-tuned on here."""
    found = (catalog.on_disk(catalog.split_hybrid(each.name)[1]) for each in analyzers)
    return {mark for model in found if model for mark in model.record.get("seen", [])}


def changes(
    texts: Sequence[str],
    before: Sequence[Label],
    after: Sequence[Label],
    true: Sequence[Label | None],
) -> list[Change]:
    every = map(Change._make, zip(texts, before, after, true, strict=True))
    return [change for change in every if change.before != change.after]


def compare(
    current: Analyzer,
    candidate: Analyzer,
    examples: Sequence[Example],
    progress: Progress,
    at_most: int | None = None,
) -> tuple[Comparison, list[Change]]:
    """On texts that neither was trained on, each once: copies would pass for more evidence."""
    seen = trained_on(current, candidate)
    distinct = {duplicate_key(e.text): e for e in reversed(examples)}.values()
    held = sorted((fingerprint(e.text), e.text, e.label) for e in distinct)
    held = [row for row in held if row[0] not in seen][:at_most]
    if not held:
        raise UserError(
            "One of the models was trained on every one of these comments, so they cannot "
            "measure it. Label some others."
        )
    texts, true = [row[1] for row in held], [row[2] for row in held]
    sides, answers = [], []
    both = (current, candidate)
    for analyzer, (said, rate) in zip(both, predict_all(both, texts, progress), strict=True):
        answers.append([prediction.label for prediction in said])
        sides.append(Side(analyzer.name, measure(true, answers[-1]), rate))
    changed = changes(texts, answers[0], answers[1], true)
    return Comparison(sides[0], sides[1], Difference.of(changed)), changed
