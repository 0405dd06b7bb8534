"""What a report is made of, in a form that both the web page and the workbook are drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class Point(NamedTuple):
    heading: str
    facts: str
    quote: str = ""


class Plot(NamedTuple):
    """The workbook's own chart of a section's table, by the positions of two of its columns."""

    shape: Literal["line", "bar"]
    names: int
    values: int


@dataclass(frozen=True)
class Section:
    title: str
    period: str
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    verdict: str = ""
    sentences: Sequence[str] = ()
    charts: Sequence[Any] = ()
    """A page draws these in place of the table, which only the workbook then has."""
    caption: str = ""
    """Of those charts."""
    points: Sequence[Point] = ()
    plot: Plot | None = None


class Report(NamedTuple):
    title: str
    scope: str
    brief: list[Section]
    """One printed page, and one sheet."""
    details: list[Section]
