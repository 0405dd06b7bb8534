"""How urgent a complaint is, and why."""

from typing import Literal

from sentiment_core.signals.wordlists import Finder
from sentiment_core.signals.words import Clause

Reason = Literal["harm", "fraud", "money", "threat", "detail"]

_CUES: Finder[Reason] = Finder(
    {"dị ứng, ngộ độc": "harm", "lừa đảo, hàng giả": "fraud", "(mất|trừ) tiền": "money"}
)


def assess(clauses: list[Clause]) -> tuple[float, tuple[Reason, ...]]:
    reasons = {reason for clause in clauses for _, _, reason in _CUES.find(clause)}
    return 1 - 0.3 ** len(reasons), tuple(sorted(reasons))
