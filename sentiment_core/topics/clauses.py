"""Cuts a comment into clauses, at punctuation and wherever run-on text turns to another topic."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from sentiment_core.topics.lexicon import LEAD_INS, LINKS, Role, Sense
from sentiment_core.topics.marks import Marks
from sentiment_core.topics.matching import Match
from sentiment_core.topics.opinions import Opinion, about, negation_before, weigh
from sentiment_core.topics.words import Pause, Word, pause_before

REACH = 10
"""The most words that a clause takes in on either side of the phrases that name its topics."""
LONGEST_CLAUSE = 30
SURROUNDINGS = 20


class Clause(NamedTuple):
    """What one stretch of the text says about one topic."""

    topic: str
    opinion: Opinion
    span: slice
    surroundings: slice
    """Where to look when the clause alone does not tell."""


@dataclass(slots=True)
class _Run:
    """`words[start:end]` and what was found in them."""

    start: int
    end: int
    names: list[Match[Sense]] = field(default_factory=list)
    opinions: list[Match[Sense]] = field(default_factory=list)
    label: Match[Sense] | None = None


def clauses(words: list[Word], marks: Marks, own_names: list[Match[Sense]]) -> Iterator[Clause]:
    """Those that hold a built-in topic or one of `own_names`, in text order."""
    for whole in _joined(words, _punctuated(len(words), marks, own_names)):
        for run in _by_topic(words, whole):
            if run.names or run.label:
                yield from _read(words, run, marks.doubts)


def _punctuated(length: int, marks: Marks, own_names: list[Match[Sense]]) -> list[_Run]:
    inside = {at for match in own_names for at in range(match.start + 1, match.end)}
    runs = [_Run(*span) for span in pairwise(sorted(marks.cuts - inside | {0, length}))]
    run_of = [run for run in runs for _ in range(run.start, run.end)]
    for match in sorted(marks.names + own_names, key=lambda match: match.start):
        run_of[match.start].names.append(match)
    for match in marks.opinions:
        run_of[match.start].opinions.append(match)
    for match in marks.labels:
        run_of[match.start].label = match
    return runs


def _joined(words: list[Word], runs: list[_Run]) -> list[_Run]:
    """A topic with no verdict yet reads on past a comma: "về giao hàng, quá chậm"."""
    joined = runs[:1]
    for run in runs[1:]:
        last = joined[-1]
        if (
            last.names
            and not (last.opinions or last.label or run.label)
            and words[run.start].pause is not Pause.STOP
            and run.start - last.start < REACH
            and (not run.names or _is_bare(last))
        ):
            last.end, last.opinions = run.end, run.opinions
            last.names += run.names
        else:
            joined.append(run)
    return joined


def _is_bare(run: _Run) -> bool:
    """Nothing but a name, as in a list: "pin, camera đều tốt"."""
    return run.names[-1].end == run.end and run.names[0].start - run.start < 2


def _by_topic(words: list[Word], whole: _Run) -> list[_Run]:
    """Topics share a clause until one has had its verdict: "pin và camera đều tốt"."""
    runs = [_Run(whole.start, whole.end, label=whole.label)]
    ahead = whole.opinions[::-1]
    for name in whole.names:
        run = runs[-1]
        while ahead and ahead[-1].end <= name.start:
            run.opinions.append(ahead.pop())
        if _turns(words, run, name, ahead[-1] if ahead else None):
            spoken = max((m.end for m in (*run.names, *run.opinions, run.label) if m), default=0)
            cut = negation_before(words, name.start, spoken) or name.start
            while cut > spoken and words[cut - 1].text in LEAD_INS:
                cut -= 1
            run.end = cut
            runs.append(_Run(cut, whole.end))
        runs[-1].names.append(name)
    runs[-1].opinions += ahead[::-1]
    return runs


def _turns(words: list[Word], run: _Run, name: Match[Sense], ahead: Match[Sense] | None) -> bool:
    """Whether `name` begins a new clause after `run`, given the next opinion word."""
    last = _exact(run.names)[-1] if run.names else run.label
    if last and name.start < last.end:
        return False
    if last and (name.end - run.start > LONGEST_CLAUSE or name.start - last.end > REACH):
        return True
    if last and last.meaning.topic == name.meaning.topic:
        return False
    said = about(last.meaning.topic, run.opinions) if last else run.opinions
    verdicts = [match for match in said if match.meaning.polarity is not None]
    if not verdicts:
        return False
    between = words[verdicts[-1].end : name.start]
    if between:
        # A verdict can come first: "hài lòng với cách đóng gói".
        return len(between) > 3 or not LINKS & {between[0].text, between[-1].text}
    if ahead and ahead.start == name.start and _is_fault(ahead) and _is_fault(verdicts[-1]):
        return False  # They may share a negation: "không bị khô rát".
    # "đẹp | giao chậm", but not "lỗi đăng nhập".
    return bool(ahead or (last and not pause_before(words, name.end)))


def _is_fault(opinion: Match[Sense]) -> bool:
    return opinion.meaning.polarity == -1


def _exact(names: list[Match[Sense]]) -> list[Match[Sense]]:
    """Vague names count only where there is no other: "đóng gói sản phẩm kỹ" is not quality."""
    return [name for name in names if name.meaning.role is not Role.VAGUE_NAME] or names


def _read(words: list[Word], run: _Run, doubts: set[int]) -> Iterator[Clause]:
    named = [run.label, *run.names] if run.label else run.names
    start = max(run.start, named[0].start - REACH)
    end = min(run.end, max(match.end for match in named) + REACH)
    value = range(run.label.end if run.label else start, end)
    certain_until = next((at for at in value if at in doubts), end)
    opinions = [m for m in run.opinions if value.start <= m.start < certain_until]
    span = _characters(words, start, end)
    # A template line is an answer by itself, whatever the lines around it say.
    around = span if run.label else _characters(words, start - SURROUNDINGS, end + SURROUNDINGS)
    for topic in dict.fromkeys(match.meaning.topic for match in _exact(named)):
        yield Clause(topic, weigh(words, value, about(topic, opinions)), span, around)


def _characters(words: list[Word], start: int, end: int) -> slice:
    return slice(words[max(start, 0)].start, words[min(end, len(words)) - 1].end)
