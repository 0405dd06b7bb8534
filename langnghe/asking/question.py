"""How a question is understood: what it asks for, of which comments, and about what."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Literal, cast, get_args

from db.analysis import figures, passages
from db.analysis.filters import Filters
from db.engines.database import Connection
from langnghe.asking import amounts, parsing
from langnghe.asking.scope import take_products, take_scope
from langnghe.asking.subject import Term, terms_among
from langnghe.asking.vocabulary import VocabularyWord, vocabulary
from langnghe.insights import breakdown
from langnghe.insights.rivals import without_rivals
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.text.cleaning import lacks_accents
from sentiment_core.text.spelling import is_syllable, strip_accents
from sentiment_core.text.words import NEGATIONS, search_words

Kind = Literal["what", "whether", "product", "brand", "duration", "money", "amount"]
Side = Literal["negative", "positive", "either"]
KINDS: tuple[Kind, ...] = get_args(Kind)

LONGEST_QUESTION = 300
_SAMPLED_TEXTS = 30
_BARE_VOTE = 0.2
"""A word without accents may only have been typed so."""


@dataclass(frozen=True)
class Question:
    text: str
    kind: Kind
    side: Side
    """Complaints or praise. For a yes-or-no question, the side that says yes."""
    subject: tuple[Term, ...]
    filters: Filters
    units: frozenset[str] = frozenset()

    @property
    def takes_a_side(self) -> bool:
        """The other kinds are answered by complaints and praise alike."""
        return self.kind in ("what", "product", "brand")

    def wants(self, side: str | None) -> bool:
        """Whether a remark on this side can answer it."""
        return self.side in ("either", side) or not self.takes_a_side


def understand(workspace: Workspace, filters: Filters, text: str) -> Question:
    if len(text) > LONGEST_QUESTION:
        raise UserError(
            "The question is longer than {limit} characters. Ask one short thing at a time.",
            limit=LONGEST_QUESTION,
        )
    if not (typed := search_words(text)):
        raise UserError("The question has no words. Type what you want to know.")
    typed, filters = take_scope(workspace, filters, typed)
    is_english = parsing.chance("english", set(typed)) > 0.5
    is_bare = not is_english and lacks_accents(text)
    with workspace.db.read() as connection:
        if not figures.any_comments(connection):
            raise UserError("There are no comments to ask yet. Import a file of reviews first.")
        accented = _with_accents(connection, typed) if is_bare else typed
    words = vocabulary().split(accented, is_english)
    roles = parsing.roles(words)
    # The accents are a guess, so the words as typed have as much say.
    clues = [parsing.word_clues(each, roles, is_english) for each in (typed, accented)]
    chances = [
        fmean(parsing.chance("subject", own) for own in both) for both in zip(*clues, strict=True)
    ]
    subject = terms_among(text, words, chances)
    chosen = [word for term in subject for word in term.words]
    inside = [any(at in word.span for word in chosen) for at in range(len(typed))]
    shape = parsing.question_clues(typed, roles, inside)
    kind = cast(Kind, parsing.likeliest("kind", shape))
    side = cast(Side, parsing.likeliest("side", shape))
    if kind in ("product", "brand"):  # "App nào" may mean either.
        varying = breakdown.kinds_that_vary(workspace, filters)
        kind = cast(Kind, next((k for k in (kind, "product", "brand") if k in varying), kind))
    if kind == "whether":
        side = _side_of_yes(accented, chosen) or side
    if kind != "brand":
        filters = without_rivals(workspace, filters)
    subject, filters = take_products(workspace, filters, subject)
    return Question(text, kind, side, tuple(subject), filters, amounts.units_in(kind, typed))


def _side_of_yes(syllables: Sequence[str], subject: Sequence[VocabularyWord]) -> Side | None:
    """That of the verdict that is asked, as "nhanh" is in "máy hỏng có sửa nhanh không"."""
    asked_from = syllables.index("có") if "có" in syllables else 0
    for verdict in (word for word in subject if word.side and word.span.start >= asked_from):
        is_denied = verdict.span.start > 0 and syllables[verdict.span.start - 1] in NEGATIONS
        return "positive" if (verdict.side == "positive") != is_denied else "negative"
    return None


def _with_accents(connection: Connection, words: Sequence[str]) -> list[str]:
    """Each word as the stored comments spell it beside the same neighbours, or else as most do."""
    votes: list[dict[str, float]] = [defaultdict(float) for _ in words]
    for at, pair in enumerate(pairwise(words)):
        if all(map(is_syllable, pair)):
            sample = " ".join(passages.words_around(connection, pair, _SAMPLED_TEXTS))
            # Composed letters keep their places when they lose their accents.
            wanted = f" {strip_accents(' '.join(pair))}(?= )"
            for found in re.finditer(wanted, strip_accents(sample)):
                for own, word in zip(
                    votes[at:], sample[slice(*found.span())].split(), strict=False
                ):
                    own[word] += _BARE_VOTE if word.isascii() else 1
    voted = [
        max(own, key=own.__getitem__) if own and word.isascii() else word
        for word, own in zip(words, votes, strict=True)
    ]
    for span, text, *_ in vocabulary().split(words, is_english=False):
        if any(voted[at].isascii() for at in span):
            voted[span.start : span.stop] = vocabulary().with_accents(text).split()
    return voted
