"""How a question is understood: what it asks for, of which comments, and about what."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import fmean
from typing import Literal, cast, get_args

from db.analysis import figures, passages
from db.analysis.filters import Filters
from db.engines.database import Connection
from langnghe.asking import amounts, glossary, parsing
from langnghe.asking.glossary import Concept
from langnghe.asking.scope import take_products, take_scope
from langnghe.insights import breakdown
from langnghe.workspace import Workspace
from sentiment_core import UserError
from sentiment_core.text.cleaning import lacks_accents
from sentiment_core.text.spelling import is_syllable, strip_accents
from sentiment_core.text.words import NEGATIONS, search_words

Kind = Literal["what", "whether", "product", "brand", "duration", "money", "amount"]
Side = Literal["negative", "positive", "either"]
KINDS: tuple[Kind, ...] = get_args(Kind)

LONGEST_QUESTION, MOST_CONCEPTS = 300, 8
_LISTED_ODDS, _LEAST_CHANCE = 1.5, 0.15
_SAMPLED_TEXTS = 30
_BARE_VOTE = 0.2
"""A word without accents may only have been typed so."""
_CONJUNCTIONS = {"và", "va", "hay", "hoặc", "hoac", "hay là", "and", "or", "and the", "or the"}
_CONJUNCTIONS |= {"không hay", "khong hay", "hay bị", "hay bi", "hoặc là"}


@dataclass(frozen=True)
class Question:
    text: str
    kind: Kind
    side: Side
    """Complaints or praise. For a yes-or-no question, the side that says yes."""
    subject: tuple[Concept, ...]
    filters: Filters
    units: frozenset[str] = frozenset()

    @property
    def takes_a_side(self) -> bool:
        """The other kinds are answered by complaints and praise alike."""
        return self.kind in ("what", "product", "brand")

    def wants(self, side: str | None) -> bool:
        """Whether a remark on this side can answer it."""
        return self.side in ("either", side) or not self.takes_a_side

    def has_unit_of(self, amount: amounts.Amount | None) -> bool:
        return amount is not None and amount.unit in self.units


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
        accented = _with_accents(connection, words) if is_bare else words
    # The accents are a guess, so the words as typed have as much say.
    readings = [
        (own, parsing.roles(own, glossary.find(own, is_english, is_bare)))
        for own in (words, accented)
    ]
    clues = zip(*(parsing.word_clues(*each, is_english) for each in readings), strict=True)
    chances = [fmean(parsing.chance("subject", own) for own in both) for both in clues]
    found = _subject(accented, chances, is_english, is_bare)
    for span, name in _proper_names(text, words, is_english):
        found = [each for each in found if not {*each[0]} & {*span}] + [(span, name)]
    found.sort(key=lambda each: each[0].start)
    inside = {at for span, _ in found for at in span}
    shape = parsing.question_clues(*readings[0], [at in inside for at in range(len(words))])
    kind = cast(Kind, parsing.likeliest("kind", shape))
    side = cast(Side, parsing.likeliest("side", shape))
    if kind in ("product", "brand"):  # "App nào" may mean either.
        varying = breakdown.kinds_that_vary(workspace, filters)
        kind = cast(Kind, next((k for k in (kind, "product", "brand") if k in varying), kind))
    if kind == "whether":
        side = next((_side_of(words, *each) for each in found if each[1].side), side)
    if kind == "money":  # Without accents, "bao nhiêu tiền" seems to ask what is "tiện".
        found = [each for each in found if strip_accents(each[1].name) != "tien"]
    subject, filters = take_products(workspace, filters, list(_joined(words, found)))
    units = amounts.units_in(kind, words)
    return Question(text, kind, side, (*subject[:MOST_CONCEPTS],), filters, units)


def subject_of(typed: str) -> list[Concept]:
    """For words that a person gave as the subject, so that none is taken for a question word."""
    parts = [search_words(part) for part in typed[:LONGEST_QUESTION].split("/")]
    found = [c for w in parts for _, c in _subject(w, [1] * len(w), False, typed.isascii())]
    return [_either(found)] if found and len(parts) > 1 else found[:MOST_CONCEPTS]


def _subject(
    words: Sequence[str], chances: Sequence[float], is_english: bool, is_bare: bool
) -> list[tuple[range, Concept]]:
    """Where no word is likely to be the subject, the likeliest is, unless it is very unlikely."""
    found = glossary.find(words, is_english, is_bare)
    taken = {at for span, _ in found for at in span}
    if is_english:  # No comment has an English everyday word.
        found = [each for each in found if each[1].is_listed]
    for at, word in enumerate(words):
        if at not in taken and word != parsing.NAME:
            is_name = not (is_english or is_syllable(word))
            found.append((range(at, at + 1), glossary.unlisted(word, is_thing=is_name)))
    likely = {
        span: fmean(chances[span.start : span.stop]) * (_LISTED_ODDS if concept.is_listed else 1)
        for span, concept in found
    }
    best = max((likely[span] for span, concept in found if not concept.is_thing), default=1)
    least = min(max(best, _LEAST_CHANCE), 0.5)
    return sorted((each for each in found if likely[each[0]] >= least), key=lambda e: e[0].start)


def _proper_names(text: str, words: list[str], is_english: bool) -> Iterator[tuple[range, Concept]]:
    """Two or more capitalised words inside a sentence, as "Gia Lai", are one name."""
    typed = re.findall(r"\w+|[.?!,]", text)[1:]
    for is_name, run in groupby(typed if not text.istitle() else (), str.istitle):
        name = search_words(" ".join(run))
        listed = [span for span, concept in glossary.find(name, is_english) if concept.is_listed]
        if is_name and len(name) > 1 and range(len(name)) not in listed:
            whole = glossary.unlisted(" ".join(name), is_thing=True)
            short = tuple(word for word in name if len(word) > 4 and not is_syllable(word))
            for at in range(len(words)):
                if words[at : at + len(name)] == name:
                    yield range(at, at + len(name)), whole._replace(narrower=short[:1])


def _joined(words: Sequence[str], found: Sequence[tuple[range, Concept]]) -> Iterator[Concept]:
    """Each once. A comment answers "nút và cảm ứng", "ẩm mốc" or "bền hay ọp ẹp" with either."""
    groups: list[list[Concept]] = []
    last = range(0)
    for span, concept in found:
        between, first = " ".join(words[last.stop : span.start]), groups[-1][0] if groups else None
        # "Hay" also means "often", as in "app hay lỗi", so only like is joined to like.
        is_like = first is not None and bool(first.side) == bool(concept.side)
        if first and is_like and between in _CONJUNCTIONS and first.side != concept.side:
            groups[-1][0] = first._replace(opposites=first.opposites + concept.wordings)
        elif (
            first
            and first.side == concept.side
            and (between in _CONJUNCTIONS or (first.side and not between))
        ):
            groups[-1].append(concept)
        elif all(concept.wordings != group[0].wordings for group in groups):
            groups.append([concept])
        last = span
    return (_either(group) for group in groups)


def _either(concepts: Sequence[Concept]) -> Concept:
    return max(concepts, key=lambda concept: (concept.is_listed, not concept.is_implied))._replace(
        issues=tuple(issue for each in concepts for issue in each.issues),
        name=" / ".join(dict.fromkeys(concept.name for concept in concepts)),
        wordings=tuple(wording for each in concepts for wording in each.wordings),
        narrower=tuple(wording for each in concepts for wording in each.narrower),
    )


def _side_of(words: Sequence[str], span: range, concept: Concept) -> Side:
    is_denied = span.start > 0 and words[span.start - 1] in NEGATIONS
    return "positive" if (concept.side == "positive") != is_denied else "negative"


def _with_accents(connection: Connection, words: Sequence[str]) -> list[str]:
    """Each word as the stored comments spell it beside the same neighbours, if they do."""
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
    return [
        max(own, key=own.__getitem__) if own and word.isascii() else word
        for word, own in zip(words, votes, strict=True)
    ]
