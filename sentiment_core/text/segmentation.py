"""Joins syllables into words (sản_phẩm), the form that PhoBERT was trained on."""

import threading
from functools import cache
from typing import Any

from sentiment_core.text.cleaning import Token
from sentiment_core.text.spelling import with_early_tone

_WORD_MODEL = "underthesea/pipeline/word_tokenize/models/ws_crf_vlsp2013_20230727"
# The tagger keeps state while it works.
_TAGGER_LOCK = threading.Lock()


def word_model_file(name: str) -> str:
    from importlib.metadata import distribution

    return str(distribution("underthesea").locate_file(f"{_WORD_MODEL}/{name}.bin"))


@cache
def _tagger() -> tuple[Any, Any]:
    """underthesea's word model, opened without importing underthesea.

    That import brings PyTorch and transformers with it, and its `word_tokenize` rewrites the text
    and loses its offsets. The release is pinned, and a test compares the two.
    """
    import joblib
    from underthesea_core import CRFFeaturizer, CRFTagger

    features, dictionary, model = map(word_model_file, ("features", "dictionary", "models"))
    tagger = CRFTagger()
    tagger.load(model)
    return CRFFeaturizer(joblib.load(features), joblib.load(dictionary)), tagger


def segment(tokens: list[Token]) -> list[Token]:
    # The tagger knows the spelling "hóa"; the tokens keep PhoBERT's "hoá".
    sentence = [[with_early_tone(token.text)] for token in tokens]
    with _TAGGER_LOCK:
        featurizer, tagger = _tagger()
        tags = tagger.tag(featurizer.process([sentence])[0])
    words: list[Token] = []
    for token, tag in zip(tokens, tags, strict=True):
        if tag == "I-W" and words and token.text.isalpha() and words[-1].text[-1].isalpha():
            words[-1] = Token(f"{words[-1].text}_{token.text}", words[-1].start, token.end)
        else:
            words.append(token)
    return words
