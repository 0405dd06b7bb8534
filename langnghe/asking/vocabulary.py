"""Words with vectors, fitted by `recipes.questions`: those that mean the same point alike."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sentiment_core.text.spelling import is_syllable, strip_accents

FILE = Path(__file__).with_suffix(".npz")
LONGEST = 3
"""In syllables."""
UNKNOWN = 0
_SYNONYM, _POOREST_TRANSLATION = 0.85, 0.7
_NAME_LOUDNESS = 1.4
"""An unknown word is most often a name, which says as much as a rare word does."""
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ily|ed|es|ly|e|y|(?<!s)s)$")

Floats = NDArray[np.float32]


class VocabularyWord(NamedTuple):
    """Syllables that mean one thing together, as "đóng gói" does."""

    span: range
    text: str
    id: int
    role: str
    """A "thing" on sale, an "aspect" of one, a "positive" or "negative" verdict, an "everyday"
    word, or some "other"."""

    @property
    def side(self) -> str | None:
        return self.role if self.role in ("positive", "negative") else None


def english_stem(word: str) -> str:
    """In capitals, which keep it apart from Vietnamese: "PIN" is no battery."""
    return re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word)).upper()


class Vocabulary:
    def __init__(self, words: list[str], roles: list[str], vectors: Floats) -> None:
        """The commonest first, after the unknown word. A vector's length is how much it says."""
        self.words, self.roles, self.vectors = words, roles, vectors
        bare = strip_accents("\n".join(words)).split("\n")
        self._by_bare_form = dict(zip(reversed(bare), reversed(range(len(words))), strict=True))
        self._ids = self._by_bare_form | {word: id for id, word in enumerate(words)}
        self._vietnamese = sum(not word.isupper() for word in words)
        self._openings = {word.partition(" ")[0] for word in self._ids if " " in word}

    @cached_property
    def directions(self) -> Floats:
        return unit(self.vectors)

    def cut(self, syllables: Sequence[str]) -> Iterator[tuple[int, int, int]]:
        """Each word's start, stop and id. The longest word wins, with its accents or without."""
        start = 0
        while start < len(syllables):
            stop = min(start + LONGEST, len(syllables))
            stop = stop if syllables[start] in self._openings else start + 1
            while not (id := self._ids.get(" ".join(syllables[start:stop]), UNKNOWN)):
                if stop == start + 1:
                    break
                stop -= 1
            yield start, stop, id
            start = stop

    def ids(self, line: str) -> list[int]:
        return [id for _, _, id in self.cut(line.split())]

    def split(self, syllables: Sequence[str], is_english: bool) -> list[VocabularyWord]:
        """Each language borrows words of the other, and names are alike in both."""
        stems, words = list(map(english_stem, syllables)), []
        for start, stop, id in self.cut(stems if is_english else syllables):
            text = " ".join(syllables[start:stop])
            if id == UNKNOWN and not is_syllable(text):
                id = self._ids.get(text if is_english else stems[start], UNKNOWN)
            words.append(VocabularyWord(range(start, stop), text, id, self.roles[id]))
        return words

    def likeness(self, words: Sequence[VocabularyWord]) -> Floats:
        """By id, from 0 to 1: how like any of these each known word is."""
        likeness = self.directions[[word.id for word in words]] @ self.directions.T
        for own, word in zip(likeness, words, strict=True):
            if self.words[word.id].isupper():  # Its translation is as good as the word itself.
                own /= max(own[: self._vietnamese].max(), _POOREST_TRANSLATION)
        best: Floats = likeness.max(axis=0).clip(0, 1)
        return best

    def nearest(self, words: Sequence[VocabularyWord], least: float) -> dict[str, float]:
        """The Vietnamese words that are at least so like these, the nearest first."""
        likeness = self.likeness(words)[: self._vietnamese]
        ids = sorted(np.flatnonzero(likeness >= least), key=lambda id: -likeness[id])
        return {self.words[id]: float(likeness[id]) for id in ids}

    def synonyms(self, words: Sequence[VocabularyWord]) -> list[str]:
        """Opposites point the same way too, but have another role."""
        nearest, role = self.nearest(words, _SYNONYM), words[0].role
        return self.spellings(words) + [w for w in nearest if self.roles[self._ids[w]] == role]

    def spellings(self, words: Sequence[VocabularyWord]) -> list[str]:
        """Those to look for as they are, which an English word such as "long" is not."""
        return [w.text for w in words if not (self.words[w.id].isupper() and is_syllable(w.text))]

    def loudness(self, word: VocabularyWord) -> float:
        return float(np.linalg.norm(self.vectors[word.id])) or _NAME_LOUDNESS

    def with_accents(self, bare: str) -> str:
        """The commonest word that is typed so without them."""
        return self.words[self._by_bare_form.get(bare, UNKNOWN)] or bare


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)
    return scaled


@cache
def vocabulary() -> Vocabulary:
    with np.load(FILE) as stored:
        words, roles = (stored[name].tobytes().decode().split("\n") for name in ("words", "roles"))
        return Vocabulary(words, roles, stored["steps"] * stored["scales"].astype(np.float32))
