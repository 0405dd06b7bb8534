"""Chat abbreviations with several meanings, told apart by the words beside them."""

import json
import re
from functools import cache
from pathlib import Path

MEANINGS = {
    "k": ("không", "nghìn", "k"),
    "kh": ("không", "khách hàng"),
    "dk": ("được", "đăng ký", "điều khiển", "điều kiện"),
    "đk": ("được", "đăng ký", "điều khiển", "điều kiện"),
    "mk": ("mình", "mật khẩu"),
    "mh": ("mình", "màn hình"),
    "gd": ("giao dịch", "giao diện", "gia đình"),
    "tk": ("tài khoản", "tiết kiệm", "thiết kế"),
}
"""The usual meaning first."""
WEIGHTS_FILE = Path(__file__).with_suffix(".json")
"""Learned by `recipes.abbreviations`, from reviews that write each meaning out."""
_CAPITALS_WEIGHT = 5


@cache
def _weights() -> dict[str, dict[str, float]]:
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))


def _shape(word: str) -> str:
    """A price in thousands is seldom as small as the number of a model, a size or a try."""
    if not word[:1].isdigit():
        return word
    return "#small" if re.fullmatch(r"1?\d", word) else "#large" if word[-1].isdigit() else "#unit"


def clues(before: str, after: str) -> list[str]:
    return ["", f"<{_shape(before.lower())}", f">{_shape(after.lower())}"]


def meaning(short: str, before: str, after: str, in_capitals: bool) -> str:
    """`before` and `after` are the neighbouring words, or empty at the comment's ends."""
    usual, *others = MEANINGS[short]
    found = clues(before, after)
    odds = {usual: 0.0}
    for other in others:
        weights = _weights()[f"{usual}/{other}"]
        odds[other] = sum(weights.get(clue, 0.0) for clue in found)
        # Capitals among small letters are initials: KH is the customer.
        if in_capitals and " " in other and " " not in usual:
            odds[other] += _CAPITALS_WEIGHT
    return max(odds, key=odds.__getitem__)
