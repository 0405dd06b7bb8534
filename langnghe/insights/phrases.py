"""What a group of comments says most, and what it says more than another group does.

Complaints with one issue count together, under their most typical wording. Other remarks count
by their exact wording.
"""

import math
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NamedTuple

from db.analysis import figures
from db.analysis.filters import Filters
from langnghe.insights.timeline import Period, Timeline
from langnghe.workspace import Workspace
from sentiment_core import LABELS, Label

# Enough to rank any phrase worth acting on, and it keeps a page's time level as data grows.
SAMPLE_SIZE = 3_000
FEWEST_COMMENTS, FEWEST_RISING = 2, 3
FALSE_DISCOVERY_RATE = 0.05
_USUAL_DAYS = 180
_TYPICAL_SHARE = 0.25
"""A word that a smaller share of an issue's remarks have makes a wording less typical."""


class Subject(NamedTuple):
    issue: str | None
    wording: str
    """Empty where there is an issue."""


class Sample(NamedTuple):
    filters: Filters
    share: float
    comments: int
    wordings: dict[Subject, list[str]]
    """One for each comment that speaks of the subject."""


class Telling(NamedTuple):
    phrase: str
    comments: int
    is_estimate: bool
    behind: Filters


def draw_sample(workspace: Workspace, filters: Filters, label: Label | None, about: int) -> Sample:
    """The praise of positive comments, or the complaints of any others.

    Never from filler or copy-pasted comments, where one text would outvote real customers.
    """
    filters = replace(filters, label=label, skip_noise=True)
    share = min(1.0, SAMPLE_SIZE / max(about, 1))
    with workspace.db.read() as connection:
        rows = figures.sample_remarks(connection, filters, share, LABELS.index(label or "negative"))
    said: dict[Subject, dict[int, str]] = defaultdict(dict)
    for comment, issue, wording in rows:
        if wording:
            said[Subject(issue, "" if issue else wording)][comment] = wording
    wordings = {subject: list(each.values()) for subject, each in said.items()}
    return Sample(filters, share, len({row[0] for row in rows}), wordings)


def typical(wordings: list[str]) -> str:
    """The one with most of the words that the others use, and fewest that they do not."""
    uses = Counter(word for wording in wordings for word in set(wording.split()))
    repeats = Counter(wordings)

    def fit(wording: str) -> float:
        words = wording.split()
        shared = sum(uses[word] - 1 for word in set(words)) - _TYPICAL_SHARE * len(words) * len(
            wordings
        )
        return shared + 3 * repeats[wording]

    return max(sorted(repeats), key=fit)


def _listed(sample: Sample, subjects: list[Subject]) -> list[Telling]:
    return [
        Telling(
            typical(sample.wordings[subject]),
            round(len(sample.wordings[subject]) / sample.share),
            sample.share < 1,
            replace(sample.filters, issue=subject.issue, phrase=subject.wording),
        )
        for subject in subjects
    ]


def commonest(sample: Sample, limit: int) -> list[Telling]:
    counts = Counter({subject: len(said) for subject, said in sample.wordings.items()})
    return _listed(sample, [s for s, n in counts.most_common(limit) if n >= FEWEST_COMMENTS])


def _z_score(count: int, reference_count: int, share: float) -> float:
    """The root of the log-likelihood ratio G, where chance gives the target `share` of the uses.

    Log-odds over their standard error would miss an incident: that error is huge for a subject
    which the reference never has. Half a use is moved across, as small counts overstate G.
    """
    here, there, total = count - 0.5, reference_count + 0.5, count + reference_count
    if here <= total * share:
        return 0.0
    half_g = here * math.log(here / total / share) + there * math.log(there / total / (1 - share))
    return math.sqrt(max(0.0, 2 * half_g))


def beyond_chance(target: Sample, reference: Sample, limit: int) -> list[Telling]:
    """What the target says more often than the reference, by more than luck explains."""
    if not target.comments or not reference.comments:
        return []
    share = target.comments / (target.comments + reference.comments)
    tested = {
        subject
        for sample in (target, reference)
        for subject, said in sample.wordings.items()
        if len(said) >= FEWEST_RISING
    }
    z_scores = {
        subject: _z_score(len(said), len(reference.wordings.get(subject, ())), share)
        for subject, said in target.wordings.items()
        if len(said) >= FEWEST_RISING
    }
    ranked = sorted(z_scores, key=lambda subject: -z_scores[subject])
    # Benjamini and Hochberg's rule, as among hundreds of subjects some lean one way by luck.
    while ranked:
        p_value = math.erfc(z_scores[ranked[-1]] / math.sqrt(2)) / 2
        if p_value <= FALSE_DISCOVERY_RATE * len(ranked) / len(tested):
            break
        ranked.pop()
    return _listed(target, ranked[:limit])


def complaints_and_praise(
    workspace: Workspace, timeline: Timeline, limit: int
) -> tuple[list[Telling], list[Telling]]:
    total = timeline.total()
    complaints = draw_sample(workspace, timeline.filters, "negative", total.negative)
    praise = draw_sample(workspace, timeline.filters, "positive", total.positive)
    return commonest(complaints, limit), commonest(praise, limit)


def rising(workspace: Workspace, timeline: Timeline, period: Period, limit: int) -> list[Telling]:
    """What this period's complaints say that those of the half year before did not."""
    usual = period.before(max(period.days, _USUAL_DAYS))
    now, before = (
        draw_sample(
            workspace, timeline.filters.during(*when), "negative", timeline.within(when).negative
        )
        for when in (period, usual)
    )
    return beyond_chance(now, before, limit)
