"""Finds the phrases of a user's own topic as whole words, with or without their accents."""

import re
from collections.abc import Iterator, Sequence

from sentiment_core.text.words import ParsedWord, parse

_ACCENT = re.compile("[À-ư\u0300-\u0323Ạ-ỹ]")
_NEARBY = 4


class OwnPhrases:
    def __init__(self, typed: Sequence[str]) -> None:
        if isinstance(typed, str):
            raise TypeError("a topic takes a list of phrases: write [phrase]")
        self._by_first_word: dict[str, list[tuple[list[ParsedWord], bool]]] = {}
        for each in sorted(typed, key=len, reverse=True):
            if phrase := parse(each):
                # Judged as typed, as cleaning adds accents of its own: "sp" becomes "sản phẩm".
                entry = (phrase, bool(_ACCENT.search(each)))
                self._by_first_word.setdefault(phrase[0].plain, []).append(entry)

    def find(self, text: str, words: list[ParsedWord]) -> Iterator[range]:
        """The words of each match, from left to right and without overlaps."""
        taken = 0
        for start, word in enumerate(words):
            for phrase, has_accents in self._by_first_word.get(word.plain, ()):
                if start >= taken and _fits(phrase, has_accents, text, words, start):
                    taken = start + len(phrase)
                    yield range(start, taken)


def _fits(
    phrase: list[ParsedWord], has_accents: bool, text: str, words: list[ParsedWord], start: int
) -> bool:
    there = words[start : start + len(phrase)]
    if [word.plain for word in there] != [word.plain for word in phrase]:
        return False
    for at, (wanted, found) in enumerate(zip(phrase, there, strict=True)):
        if at and found.follows_pause and not wanted.follows_pause:
            return False
        if found.text == wanted.text or not has_accents:
            continue
        # Among accented words a lone "gia" is not "giá", though "gia re" is still "giá rẻ".
        if found.text != found.plain or (len(phrase) == 1 and _accents_near(text, words, start)):
            return False
    return True


def _accents_near(text: str, words: list[ParsedWord], at: int) -> bool:
    """Only the words nearby count, as people drop accents halfway through a comment."""
    first, last = words[max(at - _NEARBY, 0)], words[min(at + _NEARBY, len(words) - 1)]
    return bool(_ACCENT.search(text, first.start, last.end))
