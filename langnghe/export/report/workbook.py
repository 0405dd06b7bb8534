"""The report as an Excel workbook: the brief on the first sheet, then a sheet for each section."""

import math
import re
from collections.abc import Sequence
from datetime import date, datetime
from itertools import chain, count, zip_longest
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.format import Format

from langnghe.export.plain_workbook import EXCEL_CELL_CHARS, excel_value
from langnghe.export.report.outline import Plot, Report, Section
from langnghe.ingest.files.cells import guard
from langnghe.language import wording
from langnghe.language.sentiments import ACCENT
from langnghe.language.wording import _

_DAYS = "dd/mm/yyyy"
_WRAPPED = {"text_wrap": True, "valign": "top", "align": "left"}
_NARROWEST, _WIDEST, _NOTE_WIDTH = 12, 48, 90
_LINE_HEIGHT = 15
_SHEET_NAME_CHARS = 31
# With emoji, which Excel counts as two characters.
_NOT_IN_SHEET_NAMES = re.compile(r"[][:*?/\\'\x00-\x1f\ud800-\udfff\ufffe-\U0010ffff]")


def write(path: Path, report: Report) -> None:
    with Workbook(path, {"in_memory": True}) as book:
        first = _Sheet(book, _("In brief"), report.brief)
        first.heading(report.title, 16)
        first.note(report.scope)
        for section in report.brief:
            first.skip_line()
            first.add(section)
        for section in report.details:
            _Sheet(book, section.title, [section]).add(section)


class _Sheet:
    """Written from the top down."""

    def __init__(self, book: Workbook, title: str, sections: Sequence[Section]) -> None:
        self._book, self._sheet, self._line = book, book.add_worksheet(_name(book, title)), 0
        self._widths = _widths(sections)
        for index, width in enumerate(self._widths):
            self._sheet.set_column(index, index, width)
        self._sheet.hide_gridlines(2)
        self._sheet.set_landscape()
        self._sheet.fit_to_pages(1, 0)

    def add(self, section: Section) -> None:
        self.heading(section.title, 13)
        self.note(section.period, font_color="#5D666B")
        if said := " ".join([section.verdict, *section.sentences]).strip():
            self.note(said)
        for heading, facts, quote in section.points:
            self.note(" · ".join(filter(None, [heading, facts])), bold=bool(quote))
            if quote:
                self.note(f"“{quote}”", italic=True, indent=1)
        if not section.rows:
            return
        self._row(section.columns, bold=True, bg_color="#E3F2F1")
        first = self._line
        for row in section.rows:
            self._row(row)
        if section.plot:
            self._plot(section, section.plot, first)

    def heading(self, text: str, size: int) -> None:
        self.note(text, size, bold=True, font_color=ACCENT)

    def note(self, text: str, size: int = 11, **look: object) -> None:
        """Across the sheet."""
        # Excel fits a row's height to its text, except in merged cells.
        lines = math.ceil(len(text) * size / 10 / sum(self._widths)) or 1
        self._sheet.set_row(self._line, lines * _LINE_HEIGHT * size / 11 + 2)
        self._sheet.merge_range(self._line, 0, self._line, len(self._widths) - 1, "")
        self._row([text], font_size=size, **look)

    def skip_line(self) -> None:
        self._line += 1

    def _row(self, cells: Sequence[object], **look: object) -> None:
        for column, value in enumerate(map(excel_value, cells)):
            style = self._book.add_format(_WRAPPED | look)
            if isinstance(value, date):
                style.set_num_format(f"{_DAYS} hh:mm:ss" if isinstance(value, datetime) else _DAYS)
            if not isinstance(value, str):
                self._sheet.write(self._line, column, value, style)
            elif value:
                self._text(column, value, style)
        self._line += 1

    def _text(self, column: int, whole: str, style: Format) -> None:
        """An export refuses what Excel would cut, but a report only quotes."""
        text = wording.shortened(whole, EXCEL_CELL_CHARS)
        if guard(text) != text:  # As text, it does not become a formula when someone edits it.
            style.set_num_format("@")
        if text.startswith("<r>") and text.endswith("</r>"):
            # Written whole, XlsxWriter would copy this into the file as markup.
            self._sheet.write_rich_string(self._line, column, text[0], text[1], text[2:], style)
        else:
            self._sheet.write_string(self._line, column, text, style)

    def _plot(self, section: Section, plot: Plot, first: int) -> None:
        names, values = (
            [self._sheet.name, first, at, self._line - 1, at] for at in (plot.names, plot.values)
        )
        chart = self._book.add_chart({"type": plot.shape})
        paint = "line" if plot.shape == "line" else "fill"
        chart.add_series({"categories": names, "values": values, paint: {"color": ACCENT}})
        chart.set_title({"name": section.columns[plot.values], "name_font": {"size": 12}})
        chart.set_legend({"none": True})
        if plot.shape == "line":
            chart.set_x_axis({"date_axis": True, "num_format": _DAYS, "label_position": "low"})
        else:
            chart.set_y_axis({"reverse": True, "label_position": "low"})
        chart.set_size({"width": 640, "height": 360})
        self._sheet.insert_chart(first - 1, len(self._widths), chart, {"x_offset": 20})


def _widths(sections: Sequence[Section]) -> list[int]:
    """Those of the tables' columns, and more if the notes across them would be cramped."""
    rows = [row for section in sections for row in section.rows]
    titles = [section.columns for section in sections if section.rows]
    widths = [
        min(max(_NARROWEST, *map(_width, cells)), _WIDEST) for cells in zip_longest(*titles, *rows)
    ]
    while sum(widths) < _NOTE_WIDTH:
        widths.append(_NARROWEST)
    return widths


def _width(cell: object) -> int:
    if isinstance(cell, date):
        return 20 if isinstance(cell, datetime) else _NARROWEST
    return len(str(cell or "")) + 2


def _name(book: Workbook, title: str) -> str:
    """As much of the title as Excel allows, numbered if another sheet has that name."""
    name = " ".join(_NOT_IN_SHEET_NAMES.sub(" ", title).split()) or "Sheet"
    taken = {"history", *(used.lower() for used in book.sheetnames)}  # Excel keeps the first.
    endings = chain([""], (f" {number}" for number in count(2)))
    names = (name[: _SHEET_NAME_CHARS - len(end)].rstrip() + end for end in endings)
    return next(free for free in names if free.lower() not in taken)
