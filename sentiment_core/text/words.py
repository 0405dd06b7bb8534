"""A comment as a row of words, each with its place and whether a clause begins at it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from sentiment_core.text.cleaning import Token, clean
from sentiment_core.text.spelling import strip_accents

NEGATIONS = frozenset(
    {"không", "khong", "chẳng", "chang", "chưa", "chả", "đừng", "chớ", "éo", "hông", "not", "never"}
)
CONTRASTS = frozenset({"nhưng", "nhung", "nhưng_mà", "nhung_ma", "tuy_nhiên", "tuy_nhien"})
_PAUSE = re.compile(r"[:,;()–—•.!?。\n]|-\s")
_LETTERS = re.compile(r"[^\W_]+")


class ParsedWord(NamedTuple):
    text: str
    plain: str
    """Without accents."""
    start: int
    end: int
    follows_pause: bool


@lru_cache(maxsize=100_000)
def _forms(token: str) -> tuple[str, str] | None:
    """With and without accents. Punctuation has neither."""
    if unicodedata.category(token[0])[0] == "P":
        return None
    return token.lower(), strip_accents(token.lower())


def parse(text: str) -> list[ParsedWord]:
    """In lower case and standard spelling. Emoji are words; punctuation is not."""
    words: list[ParsedWord] = []
    last_end = 0
    for token, start, end in clean(text):
        if forms := _forms(token):
            words.append(ParsedWord(*forms, start, end, bool(_PAUSE.search(text, last_end, start))))
            last_end = end
    return words


def search_words(text: str) -> list[str]:
    """Syllables and numbers in lower case and standard spelling, with their accents."""
    return searchable(clean(text))


def searchable(tokens: list[Token]) -> list[str]:
    return _LETTERS.findall(" ".join([token.text for token in tokens]).lower())
