"""How urgent a complaint is, and why."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import get_args

from sentiment_core.signals.belief import SUM, believed_cues
from sentiment_core.signals.cues import Reason
from sentiment_core.signals.words import Clause

_DETAILED = 0.15
_MOST_FOR_DETAIL = 0.35
_FIGURE = re.compile(
    rf"{SUM.pattern}|\b\d+ ?(?:ngày|ngay|tuần|tuan|tháng|thang|lần|lan|tiếng|tieng|giờ|h|phút)\b"
    r"|\b(?=[a-z]*\d{6})\w{8,}"  # An order code.
)


def _together(weights: Iterable[float]) -> float:
    return 1 - math.prod(1 - weight for weight in weights)


def assess(clauses: list[Clause]) -> tuple[float, tuple[Reason, ...]]:
    """The severity from 0 to 1, and its reasons, gravest first."""
    found: defaultdict[Reason, dict[str, float]] = defaultdict(dict)
    for reason, wording, weight in believed_cues(clauses):
        found[reason][wording] = max(weight, found[reason].get(wording, 0.0))
    text = " ".join(chain.from_iterable(clauses))
    details = [*found.pop("detail", {}).values(), *(0.05 for _ in set(_FIGURE.findall(text)))]
    length = 0.08 * min(1.0, text.count(" ") / 60)
    detail = min(_MOST_FOR_DETAIL, _together([*details, length]))
    # A second wording of one reason adds a little; saying it ten times adds no more.
    weights = {
        reason: _together([ranked[0], *(weight / 3 for weight in ranked[1:3])])
        for reason, cues in found.items()
        if (ranked := sorted(cues.values(), reverse=True))
    }
    severity = _together([*weights.values(), detail])
    if detail >= _DETAILED:
        weights["detail"] = detail
    return round(severity, 4), tuple(reason for reason in get_args(Reason) if reason in weights)
