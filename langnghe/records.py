"""Results as plain data, the same from the command line and over HTTP."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from sentiment_core import Analyzer

if TYPE_CHECKING:
    from db.analysis.filters import Filters
    from langnghe.workspace import Workspace

Record = dict[str, Any]


def classified(analyzer: Analyzer, texts: list[str], explain: bool) -> list[Record]:
    results: list[Record]
    if explain:
        results = [
            asdict(found.prediction) | {"words": [asdict(word) for word in found.words]}
            for found in map(analyzer.explain, texts)
        ]
    else:
        results = [asdict(prediction) for prediction in analyzer.predict(texts)]
    for result in results:
        del result["search_words"]
    return [{"text": text} | result for text, result in zip(texts, results, strict=True)]


def summary(workspace: "Workspace", filters: "Filters") -> Record:
    # Imported late, here and below, so that `predict` starts without the database.
    from langnghe.insights.ratings import Ratings
    from langnghe.insights.timeline import Timeline

    total = Timeline.of(workspace, filters).total()
    stars = Ratings.of(workspace, filters).total()
    rated = {"ratings": stars.total(), "average_rating": stars.average}
    return {"comments": total.comments, **total._asdict(), "net_sentiment": total.net} | rated


def issues(
    workspace: "Workspace",
    filters: "Filters",
    praise: bool = False,
    limit: int | None = None,
    language: str = "vi",
) -> list[Record]:
    from langnghe.insights.issues import describe, rank
    from langnghe.insights.timeline import Timeline
    from langnghe.language import terms, wording

    ranked = rank(workspace, Timeline.of(workspace, filters), "positive" if praise else "negative")
    with wording.speaking(language):
        return [
            {
                "issue": each.issue.code,
                "name": terms.issue(each.issue),
                "topic": each.issue.topic,
                "comments": each.comments,
                "quotes": [quote.text for quote in quotes],
                "copied": each.figures.copied.comments,
                "impact": each.cost,
                "trend": each.trend and each.trend.direction,
                "newly_discovered": each.issue.is_newly_found,
                "concentrated_in": [place._asdict() for place in places],
            }
            for each, quotes, places in describe(workspace, ranked[:limit])
        ]


def alerts(workspace: "Workspace", filters: "Filters", dismissed_too: bool = False) -> list[Record]:
    from langnghe.insights.alerts import bring_up_to_date, covered_by

    bring_up_to_date(workspace)
    return [
        {"start": str(alert.first), "end": str(alert.last), "brand": alert.brand or None}
        | {name: getattr(alert, name) for name in ("product", "negative", "expected", "phrases")}
        | {"issues": [code for code, _ in alert.issues], "only_issue": alert.issue}
        for alert in covered_by(workspace, filters, dismissed_too)
    ]
