"""Joins syllables into words (sản_phẩm), the form that PhoBERT was trained on."""

import threading
from functools import cache
from importlib.resources import files
from typing import Any

from sentiment_core.text.cleaning import Token

# The tagger keeps state while it works, and loading it twice at once is not safe.
_TAGGER_LOCK = threading.Lock()


@cache
def _tagger() -> Any:
    from underthesea.models.fast_crf_sequence_tagger import FastCRFSequenceTagger

    tagger = FastCRFSequenceTagger()
    tagger.load(
        str(files("underthesea") / "pipeline/word_tokenize/models/ws_crf_vlsp2013_20230727")
    )
    return tagger


def segment(tokens: list[Token]) -> list[Token]:
    """Asks underthesea's tagger directly: its `word_tokenize` rewrites text and loses offsets."""
    with _TAGGER_LOCK:
        from underthesea.pipeline.text_normalize import token_normalize

        # The tagger knows the spelling "hóa"; the tokens keep PhoBERT's "hoá".
        tags = _tagger().predict([[token_normalize(token.text)] for token in tokens])
    words: list[Token] = []
    for token, tag in zip(tokens, tags, strict=True):
        if tag == "I-W" and words and token.text.isalnum() and words[-1].text[-1].isalnum():
            words[-1] = Token(f"{words[-1].text}_{token.text}", words[-1].start, token.end)
        else:
            words.append(token)
    return words
