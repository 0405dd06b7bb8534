"""The phrases that set one group of comments apart from another."""

from dataclasses import replace
from typing import NamedTuple

from db.analysis import figures
from db.analysis.filters import Filters
from langnghe.insights.timeline import Period, Timeline
from langnghe.workspace import Workspace
from sentiment_core import Label
from sentiment_core.signals import Phrase, distinctive
from sentiment_core.topics import plainly_says

# Enough to rank any phrase worth acting on, and it keeps a page's time level as data grows.
SAMPLE_SIZE = 3_000
_USUAL_DAYS = 180
_SHORT_LIST = 4


class Sample(NamedTuple):
    filters: Filters
    share: float
    phrases: list[list[str]]


class Telling(NamedTuple):
    phrase: str
    comments: int
    is_estimate: bool
    is_tentative: bool
    behind: Filters


def draw_sample(workspace: Workspace, filters: Filters, label: Label | None, about: int) -> Sample:
    """Never from filler or copy-pasted comments, where one text would outvote real customers."""
    filters = replace(filters, label=label, skip_noise=True)
    share = min(1.0, SAMPLE_SIZE / max(about, 1))
    with workspace.db.read() as connection:
        return Sample(filters, share, figures.sample_phrases(connection, filters, share))


def telling(target: Sample, reference: Sample, limit: int, at_least: int = 0) -> list[Telling]:
    """If fewer than `at_least` are beyond chance, tentative ones make up the list."""
    other: Label = "positive" if target.filters.label == "negative" else "negative"

    def listed(against: list[list[str]], tentative: bool) -> list[Phrase]:
        # A complaint may grant a point first, and "đúng như mô tả" is not what it complains of.
        ranked = distinctive(target.phrases, against, 2 * limit, tentative=tentative)
        return [phrase for phrase in ranked if not plainly_says(phrase.text, other)][:limit]

    def share(phrase: Phrase, sample: Sample) -> float:
        return sum(phrase.text in said for said in sample.phrases) / max(len(sample.phrases), 1)

    found = sure = listed(reference.phrases, tentative=False)
    if len(sure) < at_least:
        found = listed(reference.phrases, tentative=True)
    if at_least and not found:
        # Against a handful of comments nothing is beyond chance, so the commonest are shown.
        commonest = listed([[]] * len(target.phrases), tentative=True)
        found = [
            phrase for phrase in commonest if share(phrase, target) > 2 * share(phrase, reference)
        ]
    return [
        Telling(
            phrase.text,
            round(phrase.count / target.share),
            target.share < 1,
            phrase not in sure,
            replace(target.filters, phrase=phrase.text),
        )
        for phrase in found
    ]


def complaints_and_praise(
    workspace: Workspace, timeline: Timeline, limit: int
) -> tuple[list[Telling], list[Telling]]:
    total = timeline.total()
    complaints = draw_sample(workspace, timeline.filters, "negative", total.negative)
    praise = draw_sample(workspace, timeline.filters, "positive", total.positive)
    return telling(complaints, praise, limit, _SHORT_LIST), telling(
        praise, complaints, limit, _SHORT_LIST
    )


def rising(workspace: Workspace, timeline: Timeline, period: Period, limit: int) -> list[Telling]:
    """What this period's complaints say that those of the half year before did not."""
    usual = period.before(max(period.days, _USUAL_DAYS))
    now, before = (
        draw_sample(
            workspace, timeline.filters.during(*when), "negative", timeline.within(when).negative
        )
        for when in (period, usual)
    )
    if not before.phrases:
        return []
    return telling(now, before, limit)
