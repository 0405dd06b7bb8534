"""New reviews put together from pieces whose labels are known, for shapes that the data lacks."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import pandas as pd

from recipes.compact.variations import keyboard_mash
from sentiment_core.results import LABELS, Label
from sentiment_core.training.examples import Example

_PHRASEBOOK = Path(__file__).with_name("phrasebook.txt").read_text(encoding="utf-8")
_LISTS = {name: line.split(" | ") for name, line in re.findall(r"\[(\w+)\]\n(.+)", _PHRASEBOOK)}
_BUT = (" nhưng ", ", nhưng ", " nhưng mà ", ", tuy nhiên ", ". Nhưng ", ", cơ mà ", ", thế nhưng ")
_IN_THE_END = (
    "Tóm lại",
    "Nói chung",
    "Chốt lại",
    "Cuối cùng thì",
    "Kết luận:",
    "Rốt cuộc",
    "Nhìn chung",
    "Nhưng rồi",
    "Nhưng sau cùng",
    "Vậy mà",
    "Dù vậy",
    "Kết quả là",
    "Ai ngờ",
)
_EMOJI: dict[Label, str] = {
    "positive": "❤👍😊❤👍😊🔥✨",
    "negative": "😞😡👎",
    "neutral": "😐😶🤔🤷📦👀🚚📷👕🐱🌵",
}
_OPINIONS: tuple[Label, Label] = ("negative", "positive")


def _mostly(text: str, label: Label, share: float) -> Example:
    return Example(text, tuple(share if other == label else (1 - share) / 2 for other in LABELS))


def _plain(table: pd.DataFrame, most_words: int = 16) -> pd.DataFrame:
    """Short texts that have no turn in them."""
    is_short = table.text.str.split().str.len().between(2, most_words)
    return table[is_short & ~table.text.str.contains("nhưng|tuy|:")]


def _sure(table: pd.DataFrame) -> dict[Label, list[str]]:
    return {label: list(table.text[table[label] > 0.9]) for label in LABELS}


class Composer:
    def __init__(self, reviews: pd.DataFrame, written: pd.DataFrame, chance: Random) -> None:
        self._chance = chance
        both = pd.concat([reviews, written], ignore_index=True)
        self._written, self._any = _sure(_plain(written)), _sure(_plain(both))
        brief = _plain(both, most_words=8)
        is_mild = brief.text.str.contains(r"(?:^| )hơi ", case=False)
        self._quibbles = list(brief.text[is_mild & (brief.negative > 0.4)])
        self._filler = list(written.text[written.source == "filler"])
        self._fields = _sure(written[written.source == "templates"])

    def _from_phrasebook(self, label: Label) -> str:
        """So that every word is met with every negation.

        In a frame, {s} is a subject, {a} and {b} are qualities alike, and {x} is an opposite.
        """
        pick = self._chance.choice
        kinds = ["same", "same", "same", "opposite", "opposite"]
        kind = pick([*kinds, "wanting", "harm"] if label == "negative" else kinds)
        if kind == "harm":
            return f"{pick(_LISTS['occasion'])} {pick(_LISTS['harm'])}"
        alike, opposite = _LISTS["good"], _LISTS["bad"]
        if (label == "positive") != (kind == "same"):
            alike, opposite = opposite, alike
        frame = pick(_LISTS[kind])
        return frame.format(
            s=pick(_LISTS["subject"]), a=pick(alike), b=pick(alike), x=pick(opposite)
        )

    def _piece(self, label: Label) -> str:
        if label != "neutral" and self._chance.random() < 0.2:
            return self._from_phrasebook(label)
        pool = self._written if self._chance.random() < 0.5 else self._any
        return self._chance.choice(pool[label]).rstrip(".! ")

    def _against(self, label: Label) -> str:
        """What a verdict outweighs: any praise, but only a small complaint."""
        if label == "negative":
            return self._piece("positive")
        return self._chance.choice(self._quibbles).rstrip(".! ")

    def _noise(self) -> str:
        filler = [self._chance.choice(self._filler) for _ in range(2)]
        return self._chance.choice([*filler, keyboard_mash(self._chance), self._piece("neutral")])

    def _shuffled(self, parts: list[str], joints: tuple[str, ...] = (" ", ". ", ", ", "\n")) -> str:
        self._chance.shuffle(parts)
        return self._chance.choice(joints).join(parts)

    def _emoji(self, label: Label) -> str:
        return "".join(self._chance.choices(_EMOJI[label], k=self._chance.randint(1, 3)))

    def _story(self, label: Label) -> str:
        """A long review whose verdict comes last."""
        pick, between = self._chance.choice, self._chance.randint
        story = [
            self._against(label) if self._chance.random() < 0.55 else self._piece("neutral")
            for _ in range(between(2, pick((4, 4, 6, 8, 12, 26))))
        ]
        if label == "positive" and self._chance.random() < 0.5:
            story.insert(between(0, len(story) - 1), self._piece("negative"))
        verdict = ", ".join(self._piece(label) for _ in range(between(1, 3)))
        return f"{'. '.join(story)}. {pick(_IN_THE_END)} {verdict}"

    def compose(self, rounds: int) -> Iterator[Example]:
        pick, between = self._chance.choice, self._chance.randint
        for round_number in range(rounds):
            for label in _OPINIONS * 2:
                yield _mostly(self._from_phrasebook(label), label, 0.94)
            label = pick(_OPINIONS)
            for _ in range(2):
                noise = [self._noise() for _ in range(between(1, 2))]
                yield _mostly(self._shuffled([self._piece(label), *noise]), label, 0.95)
            yield _mostly(self._against(label) + pick(_BUT) + self._piece(label), label, 0.88)
            yield _mostly(self._story(label), label, 0.88)
            noise = [self._noise() for _ in range(between(1, 3))]
            yield _mostly(self._shuffled(noise), "neutral", 0.92)
            if round_number % 2:
                fields = [pick(self._fields[label]), pick(self._fields["neutral"])]
                yield _mostly(self._shuffled(fields, ("\n", " ")), label, 0.92)
                with_emoji = f"{self._piece(label)} {self._emoji(pick((label, 'neutral')))}"
                yield _mostly(with_emoji, label, 0.97)
            if round_number % 4 == 0:
                feeling = pick(LABELS)
                yield _mostly(self._emoji(feeling), feeling, 0.95)
                stars = between(1, 5)
                yield _mostly("⭐" * stars, "neutral" if stars == 3 else _OPINIONS[stars > 3], 0.9)
                marks = "".join(self._chance.choices(".,?-@#*", k=between(0, 3)))
                yield _mostly(marks, "neutral", 0.95)
