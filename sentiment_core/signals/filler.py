"""Text typed only to reach the length for which a shop pays coins."""

from sentiment_core.signals.wordlists import Finder
from sentiment_core.signals.words import Clause

_COINS = Finder({"(nhận|lấy|kiếm) xu, mang tính chất": True})


def without_padding(clauses: list[Clause]) -> list[Clause]:
    return [clause for clause in clauses if not any(_COINS.find(clause))]


def is_filler(clauses: list[Clause], said: list[Clause]) -> bool:
    return bool(clauses) and not said
