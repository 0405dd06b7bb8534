"""How a question is understood: what it asks for, of which comments, and about what."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Literal, cast, get_args

from db.analysis import figures, passages
from db.analysis.filters import Filters
from db.engines.database import Connection
from langnghe.asking import glossary, parsing
from langnghe.asking.glossary import Concept
from langnghe.asking.scope import take_scope
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.text.cleaning import lacks_accents
from sentiment_core.text.spelling import is_syllable, strip_accents
from sentiment_core.text.words import NEGATIONS, search_words

Kind = Literal["what", "whether", "product", "brand", "duration", "money", "amount"]
Side = Literal["negative", "positive", "either"]
KINDS: tuple[Kind, ...] = get_args(Kind)

LONGEST_QUESTION, MOST_CONCEPTS = 300, 8
_SAMPLED_TEXTS = 30


@dataclass(frozen=True)
class Question:
    text: str
    kind: Kind
    side: Side
    """Complaints or praise. For a yes-or-no question, the side that says yes."""
    subject: tuple[Concept, ...]
    filters: Filters


def understand(workspace: Workspace, filters: Filters, text: str) -> Question:
    if len(text) > LONGEST_QUESTION:
        raise UserError(
            "The question is longer than {limit} characters. Ask one short thing at a time.",
            limit=LONGEST_QUESTION,
        )
    if not (words := search_words(text)):
        raise UserError("The question has no words. Type what you want to know.")
    words, filters = take_scope(workspace, filters, words)
    is_english = parsing.chance("english", set(words)) > 0.5
    is_bare = not is_english and lacks_accents(text)
    with workspace.db.read() as connection:
        if not figures.any_comments(connection):
            raise UserError("There are no comments to ask yet. Import a file of reviews first.")
        roles = parsing.roles(words, glossary.find(words, is_english, is_bare))
        clues = parsing.word_clues(words, roles, is_english)
        chances = [parsing.chance("subject", own) for own in clues]
        accented = _with_accents(connection, words) if is_bare else words
    found = list(_subject(accented, chances, is_english, is_bare))
    inside = {at for span, _ in found for at in span}
    shape = parsing.question_clues(words, roles, [at in inside for at in range(len(words))])
    kind = cast(Kind, parsing.likeliest("kind", shape))
    side = cast(Side, parsing.likeliest("side", shape))
    if kind == "whether":
        side = next((_side_of(words, *each) for each in found if each[1].side), side)
    subject = {concept.wordings: concept for _, concept in found}
    return Question(text, kind, side, tuple(subject.values())[:MOST_CONCEPTS], filters)


def subject_of(typed: Sequence[str]) -> tuple[Concept, ...]:
    """For words that a person gave as the subject, so that none is taken for a question word."""
    found = (
        concept
        for phrase in typed
        for words in [search_words(phrase[:LONGEST_QUESTION])]
        for _, concept in _subject(words, [1] * len(words), False, phrase.isascii())
    )
    return tuple(dict.fromkeys(found))[:MOST_CONCEPTS]


def _subject(
    words: Sequence[str], chances: Sequence[float], is_english: bool, is_bare: bool
) -> Iterator[tuple[range, Concept]]:
    """The glossary's concepts, and between them other words, in pairs as Vietnamese has them."""
    listed = {span.start: (span, its) for span, its in glossary.find(words, is_english, is_bare)}
    at = 0
    while at < len(words):
        span, concept = listed.get(at, (range(at, at + 1), None))
        if fmean(chances[span.start : span.stop]) > 0.5 and words[at] != parsing.NAME:
            after = at + 1
            if not concept and after < len(words) and after not in listed and not is_english:
                is_one_word = chances[after] > 0.5 and all(map(is_syllable, words[at : after + 1]))
                span = range(at, after + is_one_word)
            said = " ".join(words[span.start : span.stop])
            yield span, concept or Concept(said, (said,), is_listed=False)
        at = span.stop


def _side_of(words: Sequence[str], span: range, concept: Concept) -> Side:
    is_denied = span.start > 0 and words[span.start - 1] in NEGATIONS
    return "positive" if (concept.side == "positive") != is_denied else "negative"


def _with_accents(connection: Connection, words: Sequence[str]) -> list[str]:
    """Each word as the stored comments spell it beside the same neighbours, if they do."""
    votes: list[Counter[str]] = [Counter() for _ in words]
    for at, pair in enumerate(pairwise(words)):
        if all(map(is_syllable, pair)):
            sample = " ".join(passages.words_around(connection, pair, _SAMPLED_TEXTS))
            # Composed letters keep their places when they lose their accents.
            for found in re.finditer(f" {strip_accents(' '.join(pair))}(?= )", strip_accents(sample)):
                for own, spelt in zip(votes[at:], sample[slice(*found.span())].split(), strict=False):
                    own[spelt] += 0.2 if spelt.isascii() else 1  # type: ignore[assignment]
    return [
        max(own, key=own.__getitem__) if own and word.isascii() else word
        for word, own in zip(words, votes, strict=True)
    ]
