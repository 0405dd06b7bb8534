"""Findings in plain sentences, for the pages, the report and sent alerts. They hold no markup."""

import math
from collections.abc import Callable
from typing import NamedTuple

from db.analysis.alerts import Alert
from db.analysis.filters import Filters
from langnghe.insights import changes
from langnghe.insights.breakdown import kinds_that_vary
from langnghe.insights.changes import ByGroup, Move
from langnghe.insights.timeline import Period
from langnghe.insights.worsened import Fall
from langnghe.language import sentiments, terms, wording
from langnghe.language.wording import _, points
from langnghe.workspace import Workspace

_NAMED = 2
_EYE_CATCHING = 0.15


def scope(filters: Filters) -> str:
    """What these filters cover; empty if that is everything."""
    label = filters.topic_label or filters.label
    named = [*filters.brands, *filters.products, *filters.sources]
    parts = [
        sentiments.name_of(label) if label else "",
        terms.topic(filters.topic) if filters.topic else "",
        terms.issue(filters.issue) if filters.issue else "",
        filters.phrase and f"“{filters.phrase}”",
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
    if filters.skip_noise:
        parts.append(_("without filler and copies"))
    return " · ".join(filter(None, parts))


def fall(found: Fall) -> str:
    when = wording.period(found.period)
    return _("{when}, against the {days} days before.", when=when, days=found.period.days)


def alert(found: Alert) -> str:
    about = " · ".join(filter(None, [found.brand, wording.shortened(found.product or "")]))
    return (about and f"{about}: ") + _(
        "{negative} negative comments ({when}), where about {expected} would be usual.",
        negative=found.negative,
        when=wording.period(Period(found.first, found.last)),
        expected=wording.number(found.expected, "#,##0.#" if found.expected < 2 else "#,##0"),
    )


class Verdict(NamedTuple):
    heading: str
    sentences: list[str]
    is_real: bool = False
    """Whether the total moved because customers did, not by chance or by the mix."""


def what_changed(workspace: Workspace, move: Move) -> Verdict:
    kinds = kinds_that_vary(workspace, move.filters)
    groups = changes.by_group(workspace, move, kinds[0]) if kinds else None
    return verdict(move, groups, changes.by_topic(workspace, move))


def verdict(move: Move, groups: ByGroup | None, topics: dict[str | None, float]) -> Verdict:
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
        if has_moved and (names := _naming(topics, move.size, terms.topic)):
            said.append(_("By topic: {names}.", names=names))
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
            names=_naming(groups.mix, mix, terms.name) or _("Others"),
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
    if groups and (names := _naming(groups.real, move.size, terms.name)):
        said.append(_("The largest part comes from {names}.", names=names))
    if names := _naming(topics, move.size, terms.topic):
        said.append(_("By topic: {names}.", names=names))
    return Verdict(_("Getting better.") if move.size > 0 else _("Getting worse."), said, True)


def _mix_misleads(move: Move, groups: ByGroup, has_moved: bool) -> bool:
    """The mix made most of a move, or hid a real one."""
    real, mix = sum(groups.real.values()), sum(groups.mix.values())
    if has_moved:
        return math.copysign(1, move.size) * (mix - real) > 0
    return groups.is_real and abs(mix) > groups.real_margin


def _naming(parts: dict[str | None, float], way: float, call: Callable[[str], str]) -> str:
    largest = changes.largest(parts, _NAMED, way)
    return wording.listed(
        [f"{wording.shortened(call(name))} ({points(part)})" for name, part in largest]
    )
