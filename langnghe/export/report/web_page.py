"""The report as one HTML file, with no script and nothing to fetch."""

import base64
from dataclasses import replace
from datetime import date
from itertools import compress, islice
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from langnghe.charts import svg_drawing
from langnghe.export.report.outline import Report, Section
from langnghe.language import wording

_PAGE_WIDTH = 720
_WORD_CHARS, _NAME_CHARS = 14, 60


def render(report: Report) -> str:
    environment = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
    environment.filters.update(cell=_cell, kind=_kind)
    return environment.get_template("page.html").render(
        title=report.title,
        scope=report.scope,
        language=wording.language(),
        brief=list(map(_without_empty_columns, report.brief)),
        details=list(map(_without_empty_columns, _with_pictures(report.details))),
    )


def _without_empty_columns(section: Section) -> Section:
    columns = zip(*section.rows, strict=True)
    kept = [any(cell not in (None, "") for cell in cells) for cells in columns]
    rows = [[*compress(row, kept)] for row in section.rows]
    return replace(section, columns=[*compress(section.columns, kept)], rows=rows)


def _cell(value: object) -> str:
    if isinstance(value, int | float):
        return wording.number(value, "#,##0.#")
    return wording.day(value) if isinstance(value, date) else str(value or "")


def _kind(value: object) -> str:
    """The cell's class, which keeps its column wide enough for it."""
    if not isinstance(value, str):
        return "figure" if isinstance(value, int | float) else ""
    return "words" if len(value) > _NAME_CHARS else "name" if len(value) > _WORD_CHARS else ""


def _with_pictures(sections: list[Section]) -> list[Section]:
    """A section whose charts could not be drawn has none, and so shows its table."""
    specs = [_spec(chart, len(section.charts)) for section in sections for chart in section.charts]
    pictures = (
        "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
        for svg in svg_drawing.draw_all(specs)
    )
    return [replace(part, charts=[*islice(pictures, len(part.charts))]) for part in sections]


def _spec(chart: Any, side_by_side: int) -> dict[str, Any]:
    spec: dict[str, Any] = chart.to_dict(validate=False) | {"config": {"view": {"stroke": None}}}
    if "vconcat" not in spec:  # Stacked charts have their own widths.
        fitted = {"type": "fit-x", "contains": "padding"}
        spec |= {"width": _PAGE_WIDTH // side_by_side, "autosize": fitted}
    return spec
