"""Cuts a comment into clauses, at punctuation and wherever run-on text turns to another topic."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from sentiment_core.topics.lexicon import ANY_TOPIC, LEAD_INS, Role, Sense, built_in_phrases
from sentiment_core.topics.matching import Match, longest
from sentiment_core.topics.opinions import Opinion, weigh
from sentiment_core.topics.words import Pause, Word

REACH = 10
"""The most words that a clause takes in on either side of the phrases that name its topics."""
LONGEST_CLAUSE = 30

_NAMING = (Role.NAME, Role.VAGUE_NAME, Role.FALSE_FRIEND)


class Clause(NamedTuple):
    start: int
    end: int
    """`text[start:end]`."""
    opinions: dict[str, Opinion]
    """By topic."""


@dataclass(slots=True)
class _Run:
    """`words[start:end]` and what was found in them."""

    start: int
    end: int
    names: list[Match[Sense]] = field(default_factory=list)
    opinions: list[Match[Sense]] = field(default_factory=list)
    label: Match[Sense] | None = None


class Comment:
    def __init__(self, text: str, words: list[Word]) -> None:
        self._words = words
        found: dict[Role, list[Match[Sense]]] = defaultdict(list)
        for match in built_in_phrases().find(text, words):
            role = match.meaning.role
            found[Role.NAME if role in _NAMING else role].append(match)
        self._labels = longest([m for m in found[Role.LABEL] if self._pause(m.end) is Pause.COLON])
        filler = longest(found[Role.FILLER])
        mute = {at for match in self._labels + filler for at in range(match.start, match.end)}
        self._names = [
            match
            for match in longest([match for match in found[Role.NAME] if match.start not in mute])
            if match.meaning.role is not Role.FALSE_FRIEND
        ]
        self._opinions = [match for match in found[Role.OPINION] if match.start not in mute]
        self._cuts = {at for at, word in enumerate(words) if word.pause >= Pause.COMMA}
        self._cuts.update(m.start for m in found[Role.CONTRAST] + self._labels + filler)
        self._cuts.update(match.end for match in filler)

    def clauses(self, own_names: list[Match[Sense]]) -> Iterator[Clause]:
        """Those that hold a built-in topic, or one of `own_names`."""
        inside = {at for match in own_names for at in range(match.start + 1, match.end)}
        names = sorted(self._names + own_names, key=lambda match: match.start)
        for whole in self._joined(self._punctuated(self._cuts - inside, names)):
            for run in self._by_topic(whole):
                if topics := _topics(run):
                    yield self._clause(run, topics)

    def _pause(self, at: int) -> Pause:
        return self._words[at].pause if at < len(self._words) else Pause.STOP

    def _punctuated(self, cuts: set[int], names: list[Match[Sense]]) -> list[_Run]:
        runs = [_Run(*span) for span in pairwise(sorted(cuts | {0, len(self._words)}))]
        run_of = [run for run in runs for _ in range(run.start, run.end)]
        for match in names:
            run_of[match.start].names.append(match)
        for match in self._opinions:
            run_of[match.start].opinions.append(match)
        for match in self._labels:
            run_of[match.start].label = match
        return runs

    def _joined(self, runs: list[_Run]) -> list[_Run]:
        """A topic with no verdict yet reads on past a comma: "về giao hàng, quá chậm"."""
        joined: list[_Run] = []
        for run in runs:
            last = joined[-1] if joined else None
            if (
                last
                and last.names
                and not (last.opinions or last.label or run.label)
                and self._pause(run.start) is not Pause.STOP
                and run.start - last.start < REACH
                and (not run.names or last.names[-1].end == last.end)
            ):
                last.end, last.opinions = run.end, run.opinions
                last.names += run.names
            else:
                joined.append(run)
        return joined

    def _by_topic(self, whole: _Run) -> list[_Run]:
        """Topics share a clause until one has had its verdict: "pin và camera đều tốt"."""
        runs = [_Run(whole.start, whole.end, label=whole.label)]
        waiting = whole.opinions[::-1]
        for name in whole.names:
            run = runs[-1]
            while waiting and waiting[-1].start < name.start and waiting[-1].end <= name.start:
                run.opinions.append(waiting.pop())
            if self._turns(run, name):
                spoken = max(match.end for match in run.names + run.opinions)
                cut = name.start
                while cut > spoken and self._words[cut - 1].text in LEAD_INS:
                    cut -= 1
                run.end = cut
                runs.append(_Run(cut, whole.end))
            runs[-1].names.append(name)
        runs[-1].opinions += waiting[::-1]
        return runs

    def _turns(self, run: _Run, name: Match[Sense]) -> bool:
        if not run.names and not run.opinions:
            return False
        last = run.names[-1] if run.names else run.label
        if last is None:
            # "đẹp lắm | giao hàng chậm", but not "khó đăng nhập".
            return name.start > run.opinions[-1].end or self._starts_afresh(name)
        if name.start < last.end:
            return False
        if name.start - last.end > REACH or name.end - run.start > LONGEST_CLAUSE:
            return True
        speakers = (last.meaning.topic, ANY_TOPIC)
        has_verdict = any(match.meaning.topic in speakers for match in run.opinions)
        return has_verdict and name.meaning.topic != last.meaning.topic

    def _starts_afresh(self, name: Match[Sense]) -> bool:
        return self._pause(name.end) is Pause.NONE

    def _clause(self, run: _Run, topics: set[str]) -> Clause:
        named = [run.label, *run.names] if run.label else run.names
        start = max(run.start, named[0].start - REACH)
        end = min(run.end, max(match.end for match in named) + REACH)
        span = range(run.label.end if run.label else start, end)
        opinions = [match for match in run.opinions if match.start in span]
        return Clause(
            self._words[start].start,
            self._words[end - 1].end,
            {topic: weigh(self._words, span, opinions, topic) for topic in sorted(topics)},
        )


def _topics(run: _Run) -> set[str]:
    """A vague name ("sản phẩm") counts only with a verdict and nothing more exact beside it."""
    exact = {match.meaning.topic for match in run.names if match.meaning.role is Role.NAME}
    if run.label:
        return exact | {run.label.meaning.topic}
    return exact or {match.meaning.topic for match in run.names if run.opinions}
