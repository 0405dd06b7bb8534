"""New reviews put together from pieces whose labels are known, for shapes that the data lacks."""

from collections.abc import Iterator
from random import Random

import pandas as pd

from recipes.compact.phrasebook import sentence
from recipes.compact.variations import keyboard_mash
from sentiment_core.results import LABELS, Label
from sentiment_core.training.examples import Example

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


class Composer:
    def __init__(self, lessons: pd.DataFrame, chance: Random) -> None:
        self._chance = chance
        words = lessons.text.str.split().str.len()
        plain = lessons[words.between(2, 16) & ~lessons.text.str.contains("nhưng|tuy|:")]
        sure = {label: plain[plain[label] > 0.9] for label in LABELS}
        self._written = {label: list(t.text[t.written]) for label, t in sure.items()}
        self._any = {label: list(t.text) for label, t in sure.items()}
        complaints = plain[(plain.negative > 0.4) & (words[plain.index] <= 8)].text
        self._quibbles = list(complaints[complaints.str.contains(r"(?:^| )hơi ", case=False)])
        self._filler = list(lessons.text[lessons.source == "filler"])
        fields = lessons[lessons.source == "templates"]
        self._fields = {label: list(fields.text[fields[label] > 0.9]) for label in LABELS}

    def _piece(self, label: Label) -> str:
        if label != "neutral" and self._chance.random() < 0.2:
            return sentence(label, self._chance)
        pool = self._written if self._chance.random() < 0.5 else self._any
        return self._chance.choice(pool[label]).rstrip(".! ")

    def _against(self, label: Label) -> str:
        """What a verdict outweighs: any praise, but only a small complaint."""
        if label == "negative":
            return self._piece("positive")
        return self._chance.choice(self._quibbles).rstrip(".! ")

    def _noise(self) -> str:
        pick = self._chance.choice
        return pick(
            (
                pick(self._filler),
                pick(self._filler),
                keyboard_mash(self._chance),
                self._piece("neutral"),
            )
        )

    def _shuffled(self, parts: list[str], joints: tuple[str, ...] = (" ", ". ", ", ", "\n")) -> str:
        self._chance.shuffle(parts)
        return self._chance.choice(joints).join(parts)

    def _emoji(self, label: Label) -> str:
        return "".join(self._chance.choices(_EMOJI[label], k=self._chance.randint(1, 3)))

    def compose(self, rounds: int) -> Iterator[Example]:
        pick, between = self._chance.choice, self._chance.randint
        for round_number in range(rounds):
            for label in _OPINIONS * 2:
                yield _mostly(sentence(label, self._chance), label, 0.94)
            label = pick(_OPINIONS)
            for _ in range(2):
                noise = [self._noise() for _ in range(between(1, 2))]
                yield _mostly(self._shuffled([self._piece(label), *noise]), label, 0.95)
            yield _mostly(self._against(label) + pick(_BUT) + self._piece(label), label, 0.88)
            story = [
                self._against(label) if self._chance.random() < 0.55 else self._piece("neutral")
                for _ in range(between(2, pick((4, 4, 6, 8, 12, 26))))
            ]
            if label == "positive" and self._chance.random() < 0.5:
                story.insert(between(0, len(story) - 1), self._piece("negative"))
            verdict = ", ".join(self._piece(label) for _ in range(between(1, 3)))
            yield _mostly(f"{'. '.join(story)}. {pick(_IN_THE_END)} {verdict}", label, 0.88)
            yield _mostly(
                self._shuffled([self._noise() for _ in range(between(1, 3))]), "neutral", 0.92
            )
            if round_number % 2:
                fields = [pick(self._fields[label]), pick(self._fields["neutral"])]
                yield _mostly(self._shuffled(fields, ("\n", " ")), label, 0.92)
                yield _mostly(
                    f"{self._piece(label)} {self._emoji(pick((label, 'neutral')))}", label, 0.97
                )
            if round_number % 4 == 0:
                feeling = pick(LABELS)
                yield _mostly(self._emoji(feeling), feeling, 0.95)
                stars = between(1, 5)
                yield _mostly("⭐" * stars, "neutral" if stars == 3 else _OPINIONS[stars > 3], 0.9)
                yield _mostly(
                    "".join(self._chance.choices(".,?-@#*", k=between(0, 3))), "neutral", 0.95
                )
