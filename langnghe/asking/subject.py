"""What a question is about: its terms, and which of its words they are."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from langnghe.asking import parsing
from langnghe.asking.vocabulary import UNKNOWN, VocabularyWord, vocabulary
from sentiment_core.text.words import search_words

MOST_TERMS = 8
_LIKELY, _POSSIBLE, _EVERYDAY = 0.4, 0.15, 0.6
_CONJUNCTIONS = {"và", "va", "hay", "hoặc", "hoac", "hay là", "hoặc là", "and", "or"}


class Term(NamedTuple):
    words: tuple[VocabularyWord, ...]
    """Any one will do: a comment answers "nút và cảm ứng" with either."""
    sureness: float = 1.0
    """That it belongs to the subject."""

    @property
    def name(self) -> str:
        return " / ".join(dict.fromkeys(word.text for word in self.words))

    @property
    def role(self) -> str:
        return self.words[0].role


def typed_terms(typed: str) -> list[Term]:
    """For words that a person gave as the subject, so that none is taken for a question word."""
    words = vocabulary().split(search_words(typed), is_english=False)
    return [Term(tuple(words))] if words and "/" in typed else [Term((word,)) for word in words]


def terms_among(question: str, words: list[VocabularyWord], chances: Sequence[float]) -> list[Term]:
    """Where no word is likely to be the subject, the likeliest is, unless it is very unlikely."""
    likely = {
        w: fmean(chances[w.span.start : w.span.stop]) for w in words if w.text != parsing.NAME
    }
    for name in _proper_names(question, words):
        likely = {w: p for w, p in likely.items() if not {*w.span} & {*name.span}} | {name: 1.0}
    likely = {w: p * _EVERYDAY if w.role == "everyday" else p for w, p in likely.items()}
    best = max((chance for word, chance in likely.items() if word.role != "thing"), default=1)
    least = min(max(best, _POSSIBLE), _LIKELY)
    chosen = sorted((w for w in likely if likely[w] >= least), key=lambda word: word.span.start)
    terms: list[Term] = []
    for word in chosen:
        if word.text in _CONJUNCTIONS and word != chosen[-1]:  # With nothing after, "hay" is good.
            continue
        if terms and _are_joined(terms[-1].words[-1], word, words):
            if word.side == terms[-1].words[0].side:  # "Bền hay ọp ẹp" only asks if it is "bền".
                terms[-1] = terms[-1]._replace(words=(*terms[-1].words, word))
        elif all(word.text != term.name for term in terms):
            terms.append(Term((word,), likely[word]))
    return terms[:MOST_TERMS]


def _are_joined(
    first: VocabularyWord, second: VocabularyWord, words: Sequence[VocabularyWord]
) -> bool:
    """Only like is joined to like, since "hay" also means "often", as in "app hay lỗi"."""
    between = (w.text for w in words if first.span.stop <= w.span.start < second.span.start)
    return " ".join(between) in _CONJUNCTIONS and bool(first.side) == bool(second.side)


def _proper_names(question: str, words: Sequence[VocabularyWord]) -> Iterator[VocabularyWord]:
    """Two or more capitalised words inside a sentence, as "Gia Lai", are one name."""
    syllables = " ".join(word.text for word in words).split()
    typed = [] if question.istitle() else re.findall(r"\w+|[.?!,]", question)[1:]
    for is_name, run in groupby(typed, str.istitle):
        if is_name and len(name := search_words(" ".join(run))) > 1:
            for at in range(len(syllables)):
                if syllables[at : at + len(name)] == name:
                    yield VocabularyWord(
                        range(at, at + len(name)), " ".join(name), UNKNOWN, "other"
                    )
