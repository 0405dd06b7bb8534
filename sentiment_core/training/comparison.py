"""Two models on the same labelled comments, and whether they differ by more than chance."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from sentiment_core.analyzer import Analyzer
from sentiment_core.errors import UserError
from sentiment_core.models import catalog
from sentiment_core.results import LABELS, NOISE, Label, Prediction, Progress
from sentiment_core.training.examples import Example, duplicate_key, fingerprint
from sentiment_core.training.metrics import Figures, measure

Verdict = Literal["better", "worse", "unclear"]

SIGNIFICANCE = 0.05
_SCORED_AT_ONCE = 200
_FEWEST_TO_COLLAPSE = 10


class Change(NamedTuple):
    text: str
    before: Label
    after: Label
    true: Label | None


@dataclass(frozen=True)
class Collapse:
    """A label that loses over half of its comments. Accuracy hides that when the label is rare."""

    label: Label
    before: int
    after: int

    @classmethod
    def find(cls, before: Sequence[Label], after: Sequence[Prediction]) -> Self | None:
        # Adverts and filler are neutral for every model, so they would hide a loss.
        counted = [at for at, said in enumerate(after) if said.kind not in NOISE and said.readable]
        had, has = Counter(before[at] for at in counted), Counter(after[at].label for at in counted)
        for label in LABELS:
            if had[label] >= _FEWEST_TO_COLLAPSE and has[label] < had[label] / 2:
                return cls(label, had[label], has[label])
        return None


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
    collapse: Collapse | None = None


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
    return [(said, len(texts) / (took or 1)) for said, took in zip(answers, seconds, strict=True)]


def trained_on(*analyzers: Analyzer) -> set[str]:
    """The fingerprints of the texts that any of these was fine-tuned on here."""
    found = (catalog.on_disk(catalog.split_hybrid(each.name)[1]) for each in analyzers)
    return {mark for model in found if model for mark in model.record.get("seen", [])}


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
    ordered = sorted(distinct, key=lambda example: fingerprint(example.text))
    held = [example for example in ordered if fingerprint(example.text) not in seen][:at_most]
    texts, true = [e.text for e in held], [e.true_label for e in held]
    if not any(true):
        raise UserError(
            "One of the models was trained on every one of these comments, so they cannot "
            "measure it. Label some others."
        )
    (old, old_rate), (new, new_rate) = predict_all((current, candidate), texts, progress)
    before, after = [said.label for said in old], [said.label for said in new]
    changed = [c for c in map(Change, texts, before, after, true) if c.before != c.after]
    compared = Comparison(
        Side(current.name, measure(true, before), old_rate),
        Side(candidate.name, measure(true, after), new_rate),
        Difference.of(changed),
        Collapse.find(before, new),
    )
    return compared, changed
