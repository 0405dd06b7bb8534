"""Dates that a person has marked on the trend."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from db.tables import campaigns


class Campaign(NamedTuple):
    id: int
    name: str
    first: date
    last: date


def every(connection: Connection) -> list[Campaign]:
    query = select(campaigns).order_by(campaigns.c.first.desc())
    return [Campaign(*row) for row in connection.execute(query)]


def add(connection: Connection, name: str, first: date, last: date) -> None:
    connection.execute(insert(campaigns).values(name=name, first=first, last=last))


def remove(connection: Connection, name: str, first: date, last: date) -> None:
    """Not by id, which the next campaign may be given."""
    connection.execute(delete(campaigns).filter_by(name=name, first=first, last=last))
