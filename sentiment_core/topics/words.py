"""A comment as a row of words, each with its place and the pause that comes before it."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from sentiment_core.text.cleaning import clean
from sentiment_core.text.spelling import strip_accents


class Pause(IntEnum):
    NONE = 0
    COLON = 1
    COMMA = 2
    STOP = 3


class Word(NamedTuple):
    text: str
    plain: str
    """Without accents."""
    start: int
    end: int
    pause: Pause


_PAUSES = {
    **dict.fromkeys(":", Pause.COLON),
    **dict.fromkeys(",;()–—•", Pause.COMMA),
    **dict.fromkeys(".!?。", Pause.STOP),
}
_ACCENT = re.compile("[À-ư\u0300-\u0323Ạ-ỹ]")
_AMOUNT = re.compile(r"\d[\dx.,]*(k|đ|tr)")
_NEARBY = 4


@lru_cache(maxsize=100_000)
def _forms(token: str) -> tuple[str, str] | None:
    if unicodedata.category(token[0])[0] == "P":
        return None
    return token.lower(), strip_accents(token.lower())


def read_words(text: str) -> list[Word]:
    words: list[Word] = []
    pause, last_end = Pause.NONE, 0
    for token, start, end in clean(text):
        if forms := _forms(token):
            if "\n" in text[last_end:start]:
                pause = Pause.STOP
            words.append(Word(*forms, start, end, pause))
            pause, last_end = Pause.NONE, end
        elif token == "-" and text[end : end + 1].isspace():
            pause = max(pause, Pause.COMMA)
        else:
            pause = max(pause, _PAUSES.get(token, Pause.NONE))
    return words


def pause_before(words: list[Word], at: int) -> Pause:
    return words[at].pause if at < len(words) else Pause.STOP


def with_zero_for_numbers(word: Word) -> Word:
    """So that one phrase covers them all: "0" is any number, and "0k" any sum of money."""
    if not word.text[0].isdigit():
        return word
    form = "0" if word.text.isdigit() else "0k" if _AMOUNT.fullmatch(word.text) else word.text
    return word._replace(text=form, plain=form)


def has_accents(text: str) -> bool:
    return _ACCENT.search(text) is not None


def typed_without_accents(text: str, words: list[Word], at: int) -> bool:
    """Judged from the words nearby, as people drop accents halfway through a comment."""
    first, last = words[max(at - _NEARBY, 0)], words[min(at + _NEARBY, len(words) - 1)]
    return not has_accents(text[first.start : last.end])


@lru_cache(maxsize=200_000)
def _plain_words(typed: str) -> tuple[str, ...]:
    return tuple(word.plain for word in read_words(typed))


def vocabulary(text: str) -> set[str]:
    """The plain words of a text, many times faster than reading it."""
    return set().union(*map(_plain_words, text.split()))
