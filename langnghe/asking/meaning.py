"""Recognises a concept in a comment: by any of its wordings, or by a remark's issue."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property

from db.analysis.issues import Issue
from langnghe.asking import glossary
from langnghe.asking.glossary import Concept
from sentiment_core.text.spelling import is_syllable, strip_accents
from sentiment_core.text.words import NEGATIONS
from sentiment_core.topics import catalogue
from sentiment_core.topics.issue_words import issue_words, terms_in

_OWNS_WORDING, _FEWEST_USES = 0.25, 8
"""An issue means a concept if it has this share of the labelled complaints that use its words."""
_ENGLISH_MODIFIER = re.compile(r"[a-z]{3,}(?:ing|ed|ly|ful|ous|ive|ish|est)")
_DENIED = re.compile(rf" (?:{'|'.join(sorted(NEGATIONS))}|hết|ít|đỡ|bớt)(?: \w+){{0,3}} $")


class Meaning:
    def __init__(self, concept: Concept, with_opposites: bool) -> None:
        self.concept = concept
        opposites = concept.opposites if with_opposites else ()
        self.wordings = (*concept.wordings, *concept.narrower, *opposites)
        self.issues = _issues_of(opposites if concept.side == "positive" else concept.wordings)
        if opposites or concept.side != "positive":
            self.issues |= {*concept.issues}
        if concept.topic and not concept.is_implied:
            self.issues |= {i.id for i in catalogue.issues().values() if i.topic == concept.topic}
        self._opposites = {*opposites, *map(strip_accents, opposites)}
        self.is_loose = not concept.is_listed and concept.name.isascii()

    def find(self, line: str) -> Iterator[re.Match[str]]:
        """In words between spaces. Accents are optional on both sides, but never exchanged."""
        if line.isascii():
            return self._bare.finditer(line)
        return self._accented.finditer(strip_accents(line) if self.is_loose else line)

    @cached_property
    def _accented(self) -> re.Pattern[str]:
        return _pattern(self.wordings, alone=())

    @cached_property
    def _bare(self) -> re.Pattern[str]:
        """A lone syllable without accents is too often another: "rat" is "rất", not "rát"."""
        return _pattern(self.wordings, alone=self.concept.wordings)

    def is_denied(self, before: str, said: str) -> bool:
        """Both "không nhanh" and "chậm" deny "nhanh"."""
        return bool(_DENIED.search(before[-30:])) != (said in self._opposites)

    def exactness(self, said: str) -> float:
        """From 0 to 1: the question's own word is the surest sign."""
        if said in self._opposites:
            return 0
        return 1 if said == self.concept.name else 0.8 if said in self.concept.wordings else 0.4

    def covers(self, issue: Issue) -> bool:
        return issue.code in self.issues or issue.topic == self.concept.topic


def _pattern(wordings: Collection[str], alone: Collection[str]) -> re.Pattern[str]:
    """Of the lone syllables, only those in `alone` are also found without their accents."""
    forms = {strip_accents(each) for each in wordings if " " in each or each in alone}
    pairs, choices = glossary.look_alikes(), []
    for form in sorted(forms | set(wordings), key=lambda form: (-len(form), form)):
        before = "".join(f"(?<! {first} {form})" for first, second in pairs if second == form)
        after = "".join(f"(?! {second} )" for first, second in pairs if first == form)
        choices.append(re.escape(form) + before + after)
    return re.compile(f" ({'|'.join(choices)})(?= )")


def _issues_of(wordings: Collection[str]) -> frozenset[str]:
    """Those whose name has one of these wordings, if labelled complaints bear that out."""
    uses = _uses(wordings)
    least = max(_OWNS_WORDING * uses.total(), _FEWEST_USES)
    return frozenset(
        id
        for id, issue in catalogue.issues().items()
        if uses[id] >= least
        and any(f" {each} " in f" {issue.vi.lower().replace(',', '')} " for each in wordings)
    )


def _uses(wordings: Collection[str]) -> Counter[str]:
    """The labelled complaints with these words, by issue."""
    uses: Counter[str] = Counter()
    for wording in wordings:
        for term in terms_in(wording.split())[-1:]:
            uses.update(issue_words().usage(term).by_issue)
    return uses


def is_turn_of_phrase(concept: Concept) -> bool:
    """Whether it may be one, as an unlisted word is unless it is a name or an English noun."""
    if concept.is_listed or concept.is_thing:
        return False
    is_vietnamese = all(map(is_syllable, concept.name.split()))
    return is_vietnamese or bool(_ENGLISH_MODIFIER.fullmatch(concept.name))


def importance(concept: Concept, is_spoken: bool) -> float:
    """How sure it is that a comment without the concept does not answer the question."""
    if concept.is_listed:
        return 1.3 if concept.side else 1
    topics: Counter[str] = Counter()
    for id, count in _uses(concept.wordings).items():
        topics[issue.topic if (issue := catalogue.issues().get(id)) else id[1:]] += count
    # A word that labelled complaints use on every topic is only a way of putting things.
    if topics.total() >= _FEWEST_USES / 2 and max(topics.values()) <= topics.total() / 2:
        return 0.25
    is_fragment = is_spoken and is_syllable(concept.name)
    return 0.35 if is_fragment or _ENGLISH_MODIFIER.fullmatch(concept.name) else 0.8
