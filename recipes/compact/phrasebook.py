"""Short sentences from frames and a word list, so that every word is met with every negation."""

import re
from pathlib import Path
from random import Random

from sentiment_core.results import Label

_TEXT = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
_LISTS = {name: line.split(" | ") for name, line in re.findall(r"\[(\w+)\]\n(.+)", _TEXT)}


def sentence(label: Label, chance: Random) -> str:
    """In a frame, {s} is a subject, {a} and {b} are qualities alike, and {x} is an opposite."""
    pick = chance.choice
    kinds = ["same", "same", "same", "opposite", "opposite"]
    kind = pick([*kinds, "wanting", "harm"] if label == "negative" else kinds)
    if kind == "harm":
        return f"{pick(_LISTS['occasion'])} {pick(_LISTS['harm'])}"
    is_good = (label == "positive") == (kind == "same")
    alike, opposite = (_LISTS[name] for name in (("good", "bad") if is_good else ("bad", "good")))
    return pick(_LISTS[kind]).format(
        s=pick(_LISTS["subject"]), a=pick(alike), b=pick(alike), x=pick(opposite)
    )
