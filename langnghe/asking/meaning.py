"""Recognises a concept in a comment: by any of its wordings, or by a remark's issue."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache

from db.analysis.issues import Issue
from langnghe.asking import glossary
from langnghe.asking.glossary import Concept
from sentiment_core.text.spelling import strip_accents
from sentiment_core.topics import catalogue
from sentiment_core.topics.issue_words import issue_words, terms_in

_OWNS_WORDING, _FEWEST_USES = 0.4, 8
"""An issue means a concept if it has this share of the labelled complaints that use its words."""


class Meaning:
    def __init__(self, concept: Concept, with_opposites: bool) -> None:
        self.concept = concept
        self._opposites = concept.opposites if with_opposites else ()
        self.wordings = (*concept.wordings, *self._opposites)
        complaints = self._opposites if concept.side == "positive" else concept.wordings
        self.issues = frozenset() if concept.is_thing else _issues_of(complaints)
        self._accented = _pattern(self.wordings, keeps_accents=True)
        self._bare = _pattern(self.wordings, keeps_accents=False)
        self._is_loose = not concept.is_listed and concept.name.isascii()

    def find(self, line: str) -> Iterator[re.Match[str]]:
        """In words between spaces. Accents are optional on both sides, but never exchanged."""
        if line.isascii():
            return self._bare.finditer(line)
        return self._accented.finditer(strip_accents(line) if self._is_loose else line)

    def is_opposite(self, said: str) -> bool:
        return said in self._opposites or said in map(strip_accents, self._opposites)

    def covers(self, issue: Issue) -> bool:
        return issue.code in self.issues or issue.topic == self.concept.topic


def _pattern(wordings: Collection[str], keeps_accents: bool) -> re.Pattern[str]:
    forms = {strip_accents(each) for each in wordings if " " in each or not keeps_accents}
    choices = []
    for form in sorted(forms | set(wordings), key=lambda form: (-len(form), form)):
        pairs = glossary.look_alikes()
        before = "".join(f"(?<! {first} {form})" for first, second in pairs if second == form)
        after = "".join(f"(?! {second} )" for first, second in pairs if first == form)
        choices.append(re.escape(form) + before + after)
    return re.compile(f" ({'|'.join(choices)})(?= )")


@cache
def _names() -> dict[str, str]:
    return {
        id: f" {issue.vi.lower().replace(',', ' ,')} "
        for id, issue in catalogue.issues().items()
    }


def _issues_of(wordings: Collection[str]) -> frozenset[str]:
    """Those that labelled complaints with these words mostly fall under."""
    uses: Counter[str] = Counter()
    for wording in wordings:
        if len(words := wording.split()) <= 2:
            uses.update(issue_words().usage(terms_in(words)[-1] if terms_in(words) else "").by_issue)
    least = max(_OWNS_WORDING * uses.total(), _FEWEST_USES)
    named = {id for id, name in _names().items() if any(f" {w} " in name for w in wordings)}
    return frozenset(id for id, count in uses.items() if count >= least and id in named)
