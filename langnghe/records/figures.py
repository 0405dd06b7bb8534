"""The workspace's figures."""

from datetime import date

from pydantic import BaseModel

from db.analysis.filters import Filters
from langnghe.insights import alerts, issues, topics
from langnghe.insights.ratings import Ratings
from langnghe.insights.rivals import without_rivals
from langnghe.insights.timeline import Timeline
from langnghe.language import terms, wording
from langnghe.workspace import Workspace


class Summary(BaseModel):
    comments: int
    positive: int
    neutral: int
    negative: int
    unscored: int
    net_sentiment: float | None
    ratings: int
    average_rating: float | None


def summarise(workspace: Workspace, filters: Filters) -> Summary:
    total, stars = Timeline.of(workspace, filters).total(), Ratings.of(workspace, filters).total()
    return Summary(
        **total._asdict(),
        comments=total.comments,
        net_sentiment=total.net,
        ratings=stars.total(),
        average_rating=stars.average,
    )


class Topic(BaseModel):
    topic: str
    mentions: int
    positive: int
    neutral: int
    negative: int
    impact: float


def list_topics(workspace: Workspace, filters: Filters) -> list[Topic]:
    total = Timeline.of(workspace, filters).total()
    return [
        Topic(topic=topic, mentions=tally.comments, impact=impact, **tally._asdict())
        for topic, tally, impact in topics.rank_topics(workspace, filters, total)
    ]


class Place(BaseModel):
    kind: str
    name: str
    comments: int


class Issue(BaseModel):
    issue: str
    name: str
    topic: str
    comments: int
    quotes: list[str]
    copied: int
    impact: float
    trend: issues.Direction | None
    newly_discovered: bool
    concentrated_in: list[Place]


def list_issues(
    workspace: Workspace,
    filters: Filters,
    praise: bool = False,
    limit: int | None = None,
    language: str = "vi",
) -> list[Issue]:
    timeline = Timeline.of(workspace, without_rivals(workspace, filters))
    ranked = issues.rank(workspace, timeline, "positive" if praise else "negative")
    with wording.speaking(language):
        return [
            Issue(
                issue=each.issue.code,
                name=terms.issue(each.issue),
                topic=each.issue.topic,
                comments=each.comments,
                quotes=[quote.text for quote in quotes],
                copied=each.figures.copied.comments,
                impact=each.cost,
                trend=each.trend.direction if each.trend else None,
                newly_discovered=each.issue.is_newly_found,
                concentrated_in=[Place(**place._asdict()) for place in places],
            )
            for each, quotes, places in issues.describe(workspace, ranked[:limit])
        ]


class Alert(BaseModel):
    start: date
    end: date
    brand: str | None
    product: str | None
    negative: int
    expected: float
    phrases: list[str]
    issues: list[str]
    only_issue: str | None


def list_alerts(workspace: Workspace, filters: Filters, dismissed_too: bool = False) -> list[Alert]:
    alerts.bring_up_to_date(workspace)
    return [
        Alert(
            start=alert.first,
            end=alert.last,
            brand=alert.brand or None,
            product=alert.product,
            negative=alert.negative,
            expected=alert.expected,
            phrases=list(alert.phrases),
            issues=[code for code, _ in alert.issues],
            only_issue=alert.issue,
        )
        for alert in alerts.covered_by(workspace, filters, dismissed_too)
    ]
