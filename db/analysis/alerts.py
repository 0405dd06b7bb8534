"""Alerts as last worked out, and the marks that stay with an incident when they are again."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, insert, select

from db import settings
from db.derived_tables import alerts
from db.tables import alert_marks

Mark = Literal["dismissed", "sent"]

# New comments can move an incident's edges by a few days.
_SLACK = timedelta(3)


class Alert(NamedTuple):
    brand: str
    product: str | None
    first: date
    last: date
    negative: int
    expected: float
    phrases: Sequence[str] = ()
    issues: Sequence[tuple[str, int]] = ()
    """The codes of those that it is about, each with its comments."""
    issue: str | None = None
    """The one that spiked, if the total did not. Then `negative` counts its comments."""


def outdated_at(connection: Connection) -> int | None:
    """The revision of the facts, if the alerts are from an earlier one."""
    revision = settings.get(connection, "revision")
    return None if revision == settings.get(connection, "alerts_revision") else int(revision)


def replace_all(connection: Connection, revision: int, found: dict[bool, list[Alert]]) -> None:
    """`found` has the alerts with noise left out (True) and left in (False)."""
    connection.execute(delete(alerts))
    for skip_noise, some in found.items():
        for alert in some:
            connection.execute(insert(alerts).values(skip_noise=skip_noise, **alert._asdict()))
    settings.put(connection, "alerts_revision", revision)


def every(connection: Connection, skip_noise: bool) -> list[Alert]:
    query = select(*alerts.c[Alert._fields]).filter_by(skip_noise=skip_noise)
    return [
        Alert(*row) for row in connection.execute(query.order_by(alerts.c.last.desc(), alerts.c.id))
    ]


def unmarked(connection: Connection, found: Iterable[Alert], mark: Mark) -> list[Alert]:
    marks = connection.execute(select(alert_marks).filter_by(mark=mark)).all()
    return [
        alert
        for alert in found
        if not any(
            marked.brand == alert.brand
            # An incident can grow from one product to its whole brand.
            and (marked.product == alert.product or None in (marked.product, alert.product))
            # And from one issue to the total.
            and (marked.issue == alert.issue or marked.issue in dict(alert.issues))
            and marked.first - _SLACK <= alert.last
            and alert.first <= marked.last + _SLACK
            for marked in marks
        )
    ]


def put_mark(connection: Connection, alert: Alert, mark: Mark) -> int:
    values = {name: getattr(alert, name) for name in ("brand", "product", "first", "last", "issue")}
    statement = insert(alert_marks).values(mark=mark, **values).returning(alert_marks.c.id)
    return int(connection.execute(statement).scalar_one())


def take_mark_back(connection: Connection, mark_id: int) -> None:
    connection.execute(delete(alert_marks).filter_by(id=mark_id))
