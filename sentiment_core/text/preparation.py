"""The forms of text that models are trained on. A model must be given its own."""

import re
import unicodedata
from collections.abc import Callable

from sentiment_core.text.cleaning import Token, clean
from sentiment_core.text.emoji import EMOJI_WORDS
from sentiment_core.text.spelling import with_early_tone

REVISION = 2
"""Part of every model's version: raise it with any change to what a model is given."""


def as_written(text: str) -> list[Token]:
    """For other people's models, which were trained on plain text."""
    return [
        Token(unicodedata.normalize("NFC", match[0]), *match.span())
        for match in re.finditer(r"[^\s\ud800-\udfff]{1,100}", text)
    ]


def cleaned(text: str) -> list[Token]:
    return [_lower(token) for token in clean(text)]


def segmented(text: str) -> list[Token]:
    """For PhoBERT, which knows names by their capitals and has no emoji."""
    tokens = clean(text)
    words = [token.text for token in tokens if token.text.isalpha()]
    if sum(word.istitle() for word in words) > max(2, 0.85 * len(words)):
        # Text With A Capital On Every Word would be segmented as one long name.
        tokens = [_lower(token) for token in tokens]
    spelled: list[Token] = []
    for token in segment(tokens):
        if word := EMOJI_WORDS.get(token.text):
            # The brackets keep "không 👎" from being read as "không tệ".
            spelled += [token._replace(text=part) for part in ("(", word, ")")]
        else:
            spelled.append(token)
    return spelled


def segment(tokens: list[Token]) -> list[Token]:
    """Joins syllables into words (sản_phẩm), the form that PhoBERT was trained on."""
    from sentiment_core.text.word_model import word_model  # Late, as it brings NumPy.

    # The model knows the spelling "hóa"; the tokens keep PhoBERT's "hoá".
    joins = word_model().joins([with_early_tone(token.text) for token in tokens])
    words: list[Token] = []
    for token, is_joined in zip(tokens, joins, strict=True):
        if is_joined and words and token.text.isalpha() and words[-1].text[-1].isalpha():
            words[-1] = Token(f"{words[-1].text}_{token.text}", words[-1].start, token.end)
        else:
            words.append(token)
    return words


def _lower(token: Token) -> Token:
    return Token(token.text.lower(), token.start, token.end)


PREPARATIONS: dict[str, Callable[[str], list[Token]]] = {
    "as-written": as_written,
    "cleaned": cleaned,
    "segmented": segmented,
}


def spaced_words(text: str, preparation: str) -> str:
    """Without their offsets, which makes them cheap to pass between processes."""
    return " ".join([token.text for token in PREPARATIONS[preparation](text)])
