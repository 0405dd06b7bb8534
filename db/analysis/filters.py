"""Which comments a figure or a list covers."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from sqlalchemy import ColumnElement, Table, select

from db.analysis import issues, search, segments
from db.analysis.queues import Queue
from db.analysis.segments import DETAIL, MAIN_KINDS, Kind
from db.derived_tables import facts, issue_mentions, mentions
from db.derived_tables import segments as segment_table
from db.tables import comments, import_rows, topics
from sentiment_core import LABELS, Label

CORRECTED = comments.c.correction.is_not(None)

Status = Literal["new", "handling", "done"]
View = Literal["hidden", "noise", "corrected"]


@dataclass(frozen=True)
class Rest:
    """What a chart sums in one bar, once those `besides` have had a bar each."""

    of: Kind
    """A kind of name; "issues" for any named issue; "no issue" for none."""
    besides: tuple[str, ...] = ()


@dataclass(frozen=True)
class Filters:
    brands: tuple[str, ...] = ()
    products: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    skip_noise: bool = False
    """Leaves out adverts, filler and copy-pasted comments."""

    # The rest narrow a list of comments, not the figures by topic.
    label: Label | None = None
    search: str = ""
    issue: str | None = None
    topic: str | None = None
    topic_label: Label | None = None
    rest: Rest | None = None
    status: Status | None = None
    view: View | None = None
    """`hidden` is complaints with five stars; `noise` is adverts, filler and copies."""

    # These two are shared, like the first six.
    details: tuple[tuple[str, str], ...] = ()
    """Kept columns, each with a value. Values of one column are alternatives."""
    imports: tuple[int, ...] = ()

    ids: tuple[int, ...] = ()
    """Only these comments, such as those that answer a question."""
    queue: Queue | None = None
    assignee: str | None = None
    """Empty for comments that nobody has."""
    up_to: int | None = None
    """The last comment that had been stored when a person chose these."""

    def kinds(self) -> list[Kind]:
        """Those that it narrows by."""
        kept = dict.fromkeys(DETAIL + column for column, _ in self.details)
        return [kind for kind in (*MAIN_KINDS, *kept) if self.names(kind)]

    def names(self, kind: Kind) -> tuple[str, ...]:
        if kind.startswith(DETAIL):
            return tuple(value for column, value in self.details if DETAIL + column == kind)
        return {"brand": self.brands, "product": self.products, "source": self.sources}[kind]

    def shared(self) -> "Filters":
        """Without those that narrow only a list."""
        first = self.brands, self.products, self.sources, self.since, self.until, self.skip_noise
        return Filters(*first, details=self.details, imports=self.imports)

    def only(self, kind: Kind, *wanted: str) -> "Filters":
        if kind.startswith(DETAIL):
            column = kind.removeprefix(DETAIL)
            others = [detail for detail in self.details if detail[0] != column]
            return replace(self, details=(*others, *((column, value) for value in wanted)))
        return replace(self, **{f"{kind}s": wanted})  # type: ignore[arg-type]

    def during(self, since: date | None, until: date | None) -> "Filters":
        return replace(self, since=since, until=until)


Seek = Literal["segment_id", "day"] | None


def shared_conditions(filters: Filters, table: Table, seek: Seek) -> list[ColumnElement[bool]]:
    """For `facts`, `mentions` or `stars`. Only the `seek` column may choose the index.

    Left to itself, SQLite narrows by any index that fits and then fetches and sorts each row,
    which is several times slower than reading through the one that is in the right order.
    """
    segment, day = (
        table.c[name] if name == seek else table.c[name] + 0 for name in ("segment_id", "day")
    )
    chosen: list[ColumnElement[bool]] = [
        segment_table.c.id.in_(segments.ids_named(kind, filters.names(kind)))
        for kind in filters.kinds()
    ]
    if filters.view == "noise" or filters.skip_noise:
        chosen.append(segment_table.c.noise == (filters.view == "noise"))
    found: list[ColumnElement[bool]] = []
    if chosen:
        found.append(segment.in_(select(segment_table.c.id).where(*chosen)))
    if filters.imports:
        brought = select(import_rows.c.comment_id).where(
            import_rows.c.import_id.in_(filters.imports)
        )
        found.append((table.c.comment_id + 0).in_(brought.correlate(None)))
    if filters.since:
        found.append(day >= filters.since.toordinal())
    if filters.until:
        found.append(day <= filters.until.toordinal())
    return found


def _counted_in(table: Table, filters: Filters, *rows: ColumnElement[bool]) -> ColumnElement[bool]:
    """The comments that have such rows in `mentions` or `issue_mentions`."""
    shared = shared_conditions(filters, table, "day")
    return facts.c.comment_id.in_(select(table.c.comment_id).where(*rows, *shared))


def _in_the_rest(rest: Rest, filters: Filters) -> ColumnElement[bool]:
    if rest.of not in ("issues", "no issue"):
        return facts.c.segment_id.not_in(segments.ids_named(rest.of, rest.besides))
    others = issue_mentions.c.issue_id.in_(issues.named_complaints_besides(rest.besides))
    is_named = _counted_in(issue_mentions, filters, others)
    return is_named if rest.of == "issues" else ~is_named


def conditions(filters: Filters, seek: Seek = None) -> list[ColumnElement[bool]]:
    """For `facts`."""
    found = shared_conditions(filters, facts, None if filters.queue else seek)
    if filters.queue:
        found += [filters.queue.span(), filters.queue.holds()]
    if filters.assignee is not None:
        found.append(facts.c.assignee == (filters.assignee or None))
    if filters.up_to is not None:
        found.append(facts.c.comment_id + 0 <= filters.up_to)
    if filters.label:
        found.append(facts.c.sentiment == LABELS.index(filters.label))
    if filters.ids:
        found.append(facts.c.comment_id.in_(filters.ids))
    if filters.status:
        found.append(facts.c.status == filters.status)
    if filters.view == "hidden":
        found.append(facts.c.hidden.is_(True))
    if filters.view == "corrected":
        corrected = select(comments.c.id).where(CORRECTED)
        found.append(facts.c.comment_id.in_(corrected.correlate(None)))
    if filters.search.strip():
        found.append(search.found_by(filters.search))
    if filters.issue:
        its_own = issue_mentions.c.issue_id == issues.counted_under(filters.issue)
        found.append(_counted_in(issue_mentions, filters, its_own))
    if filters.rest:
        found.append(_in_the_rest(filters.rest, filters))
    if filters.topic:
        topic_id = select(topics.c.id).filter_by(name=filters.topic).scalar_subquery()
        speaking = mentions.c.topic_id == topic_id
        if filters.topic_label:
            speaking &= mentions.c.label == LABELS.index(filters.topic_label)
        found.append(_counted_in(mentions, filters, speaking))
    return found
