"""Which comments a figure or a list covers."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from sqlalchemy import ColumnElement, Select, Table, select

from db import readings, segments
from db.derived_tables import facts, mentions
from db.derived_tables import segments as segment_table
from db.segments import Kind
from db.tables import names, topics
from sentiment_core import LABELS, Label

Status = Literal["new", "handling", "done"]
View = Literal["hidden", "noise"]


@dataclass(frozen=True)
class Filters:
    brands: tuple[str, ...] = ()
    products: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    skip_noise: bool = False
    """Leaves out filler and copy-pasted comments."""

    # The rest narrow a list of comments, not the figures by topic.
    label: Label | None = None
    search: str = ""
    phrase: str = ""
    topic: str | None = None
    topic_label: Label | None = None
    status: Status | None = None
    view: View | None = None
    """`hidden` is complaints with five stars; `noise` is filler and copy-pasted comments."""

    def names(self, kind: Kind) -> tuple[str, ...]:
        return {"brand": self.brands, "product": self.products, "source": self.sources}[kind]

    def only(self, kind: Kind, *wanted: str) -> "Filters":
        return replace(self, **{f"{kind}s": wanted})  # type: ignore[arg-type]

    def during(self, since: date | None, until: date | None) -> "Filters":
        return replace(self, since=since, until=until)


def shared_conditions(filters: Filters, table: Table) -> list[ColumnElement[bool]]:
    """For `facts` or `mentions`."""
    conditions: list[ColumnElement[bool]] = []
    kinds: tuple[Kind, ...] = ("brand", "product", "source")
    chosen = [
        segment_table.c.id.in_(_segments_named(kind, filters.names(kind)))
        for kind in kinds
        if filters.names(kind)
    ]
    if filters.view == "noise":
        chosen.append(segment_table.c.noise.is_(True))
    if chosen:
        conditions.append(table.c.segment_id.in_(select(segment_table.c.id).where(*chosen)))
    if filters.skip_noise and filters.view != "noise":
        # As NOT IN, it leaves the planner on the index that is in the order of the days.
        conditions.append(
            table.c.segment_id.not_in(select(segment_table.c.id).filter_by(noise=True))
        )
    if filters.since:
        conditions.append(table.c.day >= filters.since.toordinal())
    if filters.until:
        conditions.append(table.c.day <= filters.until.toordinal())
    return conditions


def conditions(filters: Filters) -> list[ColumnElement[bool]]:
    """For `facts`."""
    found = shared_conditions(filters, facts)
    if filters.label:
        found.append(facts.c.sentiment == LABELS.index(filters.label))
    if filters.status:
        found.append(facts.c.status == filters.status)
    if filters.view == "hidden":
        found.append(facts.c.hidden.is_(True))
    if filters.search.strip():
        found.append(facts.c.text_id.in_(readings.texts_matching(filters.search)))
    if filters.phrase:
        found.append(facts.c.text_id.in_(readings.texts_with_phrase(filters.phrase)))
    if filters.topic:
        topic_id = select(topics.c.id).filter_by(name=filters.topic).scalar_subquery()
        speaking = select(mentions.c.comment_id).where(
            mentions.c.topic_id == topic_id, *shared_conditions(filters, mentions)
        )
        if filters.topic_label:
            speaking = speaking.where(mentions.c.label == LABELS.index(filters.topic_label))
        found.append(facts.c.comment_id.in_(speaking))
    return found


def _segments_named(kind: Kind, wanted: tuple[str, ...]) -> Select[int]:
    query = segments.named(kind).where(names.c.shown.in_(wanted))
    return query.with_only_columns(query.selected_columns[0]).correlate(None)
