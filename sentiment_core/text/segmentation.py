"""Joins syllables into words (sản_phẩm), the form that PhoBERT was trained on."""

from sentiment_core.text.cleaning import Token
from sentiment_core.text.spelling import with_early_tone


def segment(tokens: list[Token]) -> list[Token]:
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
