"""The optional reader's answers, grouped, with the comments that they are quoted from."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from db import settings
from langnghe.asking.amounts import NUMBERS
from langnghe.asking.answers import Passage
from langnghe.workspace import Workspace
from sentiment_core.models import catalog
from sentiment_core.text.spelling import strip_accents
from sentiment_core.text.words import search_words

if TYPE_CHECKING:
    from sentiment_core.answering import Answer, Answerer

# What a base-size reader gets through in about two seconds on a laptop.
_MOST_TOKENS, _FEWEST_READ = 3_000, 5


class Quote(NamedTuple):
    answer: Answer
    passage: Passage


@dataclass(frozen=True)
class Group:
    quotes: list[Quote]
    """The surest first."""

    @property
    def said_by(self) -> int:
        return sum(quote.passage.copies for quote in self.quotes)


def chosen_reader(workspace: Workspace) -> str | None:
    """Never one that would have to be downloaded: that needs a person's word."""
    with workspace.db.read() as connection:
        name: str = settings.get(connection, "reader") or catalog.READER.name
    return name if catalog.on_disk(name) else None


def read_answers(answerer: Answerer, question: str, passages: list[Passage]) -> list[Group]:
    chosen: list[Passage] = []
    tokens = 0
    for passage in passages:
        tokens += sum(len(w.ids) for w in answerer.pairs.windows(question, passage.comment.text))
        if tokens > _MOST_TOKENS and len(chosen) >= _FEWEST_READ:
            break
        chosen.append(passage)
    found = answerer.answer(question, [passage.comment.text for passage in chosen])
    alike = defaultdict(list)
    for answer, passage in zip(found, chosen, strict=True):
        if answer:
            alike[_standard_form(answer.text)].append(Quote(answer, passage))
    groups = [Group(sorted(quotes, key=lambda q: -q.answer.score)) for quotes in _merged(alike)]
    groups.sort(key=lambda group: -sum(quote.answer.score for quote in group.quotes))
    return groups


def _standard_form(answer: str) -> str:
    """Equal for "2 ngày", "2ngày" and "Hai ngày", but not for "1,5 ngày" and "15 ngày"."""
    words = " ".join(NUMBERS.get(word, word) for word in search_words(answer))
    return re.sub(r"(?<=\d)(?=[^\W\d])", " ", words)


def _merged(alike: dict[str, list[Quote]]) -> list[list[Quote]]:
    """An answer without accents joins the accented one that it can only be."""
    for form in [form for form in alike if form.isascii()]:
        fuller = [other for other in alike if other != form and strip_accents(other) == form]
        if len(fuller) == 1:
            alike[fuller[0]] += alike.pop(form)
    return list(alike.values())
