"""Findings in plain sentences, for the pages, the report and sent alerts. They hold no markup."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from db.analysis.alerts import Alert
from db.analysis.filters import Filters
from db.analysis.issues import Issue
from langnghe.insights import changes
from langnghe.insights.breakdown import kinds_that_vary
from langnghe.insights.changes import ByGroup, ByIssue, Move, Step
from langnghe.insights.tally import Tally
from langnghe.insights.timeline import Period
from langnghe.insights.worsened import Fall
from langnghe.language import sentiments, terms, wording
from langnghe.language.wording import _, points
from langnghe.workspace import Workspace

NAMED = 2
_EYE_CATCHING = 0.15
_MOSTLY = 0.5


def scope(filters: Filters) -> str:
    """What these filters cover; empty if that is everything."""
    label = filters.topic_label or filters.label
    named = [*filters.brands, *filters.products, *filters.sources]
    rests = {"issues": _("Smaller issues"), "no issue": _("No issue named")}
    parts = [
        rests.get(filters.rest.of, _("Others")) if filters.rest else "",
        _("Filler and copies") if filters.view == "noise" else "",
        sentiments.name_of(label) if label else "",
        terms.topic(filters.topic) if filters.topic else "",
        *(wording.shortened(terms.name(name)) for name in named),
        *(wording.shortened(terms.detail(*detail)) for detail in filters.details),
        *(_("import {number}", number=str(number)) for number in filters.imports),
    ]
    if filters.since and filters.until:
        parts.append(wording.period(Period(filters.since, filters.until)))
    elif filters.since:
        parts.append(_("from {date}", date=wording.day(filters.since)))
    elif filters.until:
        parts.append(_("up to {date}", date=wording.day(filters.until)))
    if filters.status:
        parts.append(terms.statuses()[filters.status])
    if filters.ids:
        parts.append(_("Chosen by a question"))
    if filters.skip_noise:
        parts.append(_("without filler and copies"))
    return " · ".join(filter(None, parts))


def fall(found: Fall) -> str:
    period = found.move.later
    return _(
        "{when}, against the {days} days before.", when=wording.period(period), days=period.days
    )


def why_it_fell(workspace: Workspace, found: Fall) -> str:
    """In a line: the issues behind it, or its page's verdict if that is not a plain fall."""
    said = what_changed(workspace, found.move)
    return said.sentences[0] if said.is_real and said.names_cause else said.heading


def alert(
    found: Alert, issues: Sequence[tuple[Issue, int]], call: Callable[[Issue], str] = terms.issue
) -> str:
    about = " · ".join(filter(None, [found.brand, wording.shortened(found.product or "")]))
    figures = {
        "negative": found.negative,
        "when": wording.period(Period(found.first, found.last)),
        "expected": wording.number(found.expected, "#,##0.#" if found.expected < 2 else "#,##0"),
    }
    if found.issue and issues:
        said = _(
            "{negative} comments complain of “{issue}” ({when}), "
            "where about {expected} would be usual.",
            issue=call(issues[0][0]),
            **figures,
        )
    else:
        said = _(
            "{negative} negative comments ({when}), where about {expected} would be usual.",
            **figures,
        )
        if named := [f"“{call(issue)}” ({wording.number(count)})" for issue, count in issues]:
            said += " " + _("Above all: {issues}.", issues=wording.listed(named))
    return (about and f"{about}: ") + said


class Verdict(NamedTuple):
    heading: str
    sentences: list[str]
    is_real: bool = False
    """Whether the total moved because customers did, not by chance or by the mix."""
    issues: Sequence[Issue] = ()
    """Those that it names."""
    names_cause: bool = False
    """Whether its first sentence says what moved it."""


def what_changed(workspace: Workspace, move: Move) -> Verdict:
    kinds = kinds_that_vary(workspace, move.filters)
    groups = changes.by_group(workspace, move, kinds[0]) if kinds else None
    return verdict(move, groups, changes.by_issue(workspace, move))


def verdict(move: Move, groups: ByGroup | None, by_issue: ByIssue) -> Verdict:
    """It begins with the issues behind a move, and ends with the commonest where there is none."""
    found = _judged(move, groups)
    has_moved = found.is_real or (move.rests_on_few and move.after.differs_from(move.before))
    causes, commonest = [], []
    if has_moved and by_issue.copies / move.size > _MOSTLY:
        causes = [_("Most of the move comes from texts that many accounts posted word for word.")]
    if has_moved and (steps := by_issue.behind(move.size)[:NAMED]):
        named = wording.listed([_then_and_now(step, move) for step in steps])
        fewer = _("Fewer complaints of {issues}.", issues=named)
        causes.append(fewer if move.size > 0 else _("More complaints of {issues}.", issues=named))
    else:
        steps = by_issue.commonest()[:NAMED]
        commonest = most_complained_of([(step.issue, step.after) for step in steps], move.after)
    said, issues = causes + found.sentences + commonest, [step.issue for step in steps]
    return found._replace(sentences=said, issues=issues, names_cause=bool(causes))


def most_complained_of(issues: Sequence[tuple[Issue, int]], total: Tally) -> list[str]:
    named = [
        _("“{issue}” ({now} of comments)", issue=terms.issue(issue), now=_share(count, total))
        for issue, count in issues
    ]
    return [_("Most complained of: {issues}.", issues=wording.listed(named))] if named else []


def _then_and_now(step: Step, move: Move) -> str:
    return _(
        "“{issue}” ({now} of comments, from {before})",
        issue=terms.issue(step.issue),
        now=_share(step.after, move.after),
        before=_share(step.before, move.before),
    )


def _share(count: int, total: Tally) -> str:
    return wording.small_percent(count / total.comments)


def _judged(move: Move, groups: ByGroup | None) -> Verdict:
    fact = _(
        "Net sentiment was {now} in {now_when}, against {before} in {before_when}.",
        now=points(move.after.net),
        now_when=wording.period(move.later),
        before=points(move.before.net),
        before_when=wording.period(move.earlier),
    )
    has_moved = move.after.differs_from(move.before)
    if move.rests_on_few:
        counts = {"now": move.after.comments, "before": move.before.comments}
        said = [fact, _("That is {now} comments against {before}.", **counts)]
        return Verdict(_("Too few comments to be sure."), said)
    if groups and _mix_misleads(move, groups, has_moved):
        real, mix = sum(groups.real.values()), sum(groups.mix.values())
        like_for_like = (
            _("Like for like, it moved by {real} points.", real=points(real))
            if groups.is_real
            else _("Like for like, there is no clear change.")
        )
        shift = _(
            "{mix} points come from a different mix of comments, mostly {names}.",
            mix=points(mix),
            names=_naming(groups.mix, mix) or _("Others"),
        )
        if not has_moved:
            heading = _("Level, but a change in the mix hides a move.")
        elif move.size > 0:
            heading = _("Up, but mostly from a change in the mix.")
        else:
            heading = _("Down, but mostly from a change in the mix.")
        return Verdict(heading, [fact, shift, like_for_like])
    if not has_moved and abs(move.size) >= _EYE_CATCHING:
        lower, higher = _("Lower, but it may be chance."), _("Higher, but it may be chance.")
        return Verdict(higher if move.size > 0 else lower, [fact])
    if not has_moved:
        return Verdict(_("No clear change."), [fact])
    said = [fact]
    if groups and (names := _naming(groups.real, move.size)):
        said.append(_("The largest part comes from {names}.", names=names))
    return Verdict(_("Getting better.") if move.size > 0 else _("Getting worse."), said, True)


def _mix_misleads(move: Move, groups: ByGroup, has_moved: bool) -> bool:
    """The mix made most of a move, or hid a real one."""
    real, mix = sum(groups.real.values()), sum(groups.mix.values())
    if has_moved:
        return math.copysign(1, move.size) * (mix - real) > 0
    return groups.is_real and abs(mix) > groups.real_margin


def _naming(parts: dict[str | None, float], way: float) -> str:
    largest = changes.largest(parts, NAMED, way)
    return wording.listed(
        [f"{wording.shortened(terms.name(name))} ({points(part)})" for name, part in largest]
    )
