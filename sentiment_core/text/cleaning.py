"""Cuts a comment into clean tokens that remember where they stood in it."""

import re
import unicodedata
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from sentiment_core.text.abbreviations import MEANINGS, meaning
from sentiment_core.text.emoji import EMOTICON, STAR, standard_emoji
from sentiment_core.text.spelling import is_syllable, respell


class Token(NamedTuple):
    """What a model reads in place of `original[start:end]`."""

    text: str
    start: int
    end: int


# A third of the cost of calling the class.
_new_token = partial(tuple.__new__, Token)
_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff"
# Some crawlers lose the colon after a review form's prompt: "Chất liệuthun". A stretched last
# letter is no answer.
_GLUED_PROMPT = "|".join(
    rf"(?<={start} ){end}(?!{end[-1]}+\b)"
    for prompt in ("lượng sản phẩm", "với mô tả", "năng nổi bật", "Màu sắc", "Chất liệu")
    for start, _, end in [prompt.rpartition(" ")]
)
# Letters stop at 40 so that a held-down key cannot make one word longer than a model's window.
_TOKEN = re.compile(
    rf"(?! )(?:https?://\S+|{EMOTICON}|{_GLUED_PROMPT}"
    r"|\d{1,12}(?:[.,/]\d{1,12}){1,4}[a-zđ]?(?![^\W_])"
    rf"|[^\W_](?:[^\W_]|[\u0300-\u036f{_INVISIBLE}]){{0,39}}"
    r"|[^\s_]|\n)"
)
# Control and format characters, lone marks, variation selectors and skin tones say nothing.
_SILENT_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Co", "Mn", "Me", "Sk"})


@lru_cache(maxsize=100_000)
def _clean(typed: str) -> tuple[str, ...]:
    if typed == "\n":
        return (typed,)
    if typed.startswith(("http://", "https://")):
        return ("link",)
    if (emoji := standard_emoji(typed)) != typed:
        return (emoji,)
    typed = "".join(
        character
        for character in unicodedata.normalize("NFKC", typed).replace("Ð", "Đ").replace("ð", "đ")
        if unicodedata.category(character) not in _SILENT_CATEGORIES
    )
    if not typed.isalnum():
        return tuple(typed.split())
    word = respell(typed.lower())
    return tuple((word.capitalize() if typed.istitle() else word).split())


def clean(text: str) -> list[Token]:
    """Words, numbers, emoji and punctuation in standard spelling; only a first capital stays."""
    tokens = tokenize(text)
    words = {token.text for token in tokens}
    if not MEANINGS.keys().isdisjoint(map(str.lower, words)):
        tokens = _written_out(text, tokens)
    return _count_stars(tokens) if STAR in words else tokens


def tokenize(text: str) -> list[Token]:
    """The part of cleaning that needs no context."""
    tokens: list[Token] = []
    last = ""
    for match in _TOKEN.finditer(text):
        start, end = match.span()
        for word in _clean(match[0]):
            if word == "\n":
                if not last.isalnum():
                    continue
                word = "."
            if word == last and not word.isalnum() and word != STAR:
                tokens[-1] = Token(word, tokens[-1].start, end)
            else:
                tokens.append(_new_token((word, start, end)))
            last = word
    return tokens


def _written_out(text: str, tokens: list[Token]) -> list[Token]:
    written: list[Token] = []
    for at, token in enumerate(tokens):
        if (short := token.text.lower()) not in MEANINGS:
            written.append(token)
            continue
        before = written[-1].text if written else ""
        after = tokens[at + 1].text if at + 1 < len(tokens) else ""
        after = MEANINGS.get(after.lower(), (after,))[0].split(" ")[0]
        typed = text[token.start : token.end]
        # The case of the neighbours as typed, which cleaning has lowered.
        is_shouted = text[max(token.start - 6, 0) : token.end + 6].isupper()
        words = meaning(short, before, after, typed.isupper() and not is_shouted)
        words = words.capitalize() if token.text.istitle() else words
        written += [Token(word, token.start, token.end) for word in words.split()]
    return written


def _count_stars(tokens: list[Token]) -> list[Token]:
    """Both "⭐⭐⭐" and "3⭐" become "3 sao"."""
    counted: list[Token] = []
    for is_star, group in groupby(tokens, key=lambda token: token.text == STAR):
        run = list(group)
        if is_star:
            numbered = bool(counted) and counted[-1].text.isdigit()
            words = ["sao"] if numbered else [str(min(len(run), 5)), "sao"]
            run = [Token(word, run[0].start, run[-1].end) for word in words]
        counted += run
    return counted


def lacks_accents(text: str) -> bool:
    """Whether this is Vietnamese typed without accents, which about four words in five carry."""
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text).lower())
    syllables = list(filter(is_syllable, words))
    accented = len(syllables) - sum(map(str.isascii, syllables))
    return 2 * len(syllables) >= len(words) and 4 * accented < len(syllables)
