"""The report for a meeting: the current filters as one web page or one workbook."""

from datetime import datetime
from pathlib import Path

from db.analysis.filters import Filters
from langnghe.export.report.sections import Section, gather
from langnghe.export.spreadsheets import EXCEL_CELL_CHARS, replacing, write_workbook
from langnghe.language import sentences, wording
from langnghe.language.wording import _
from langnghe.workspace import Workspace
from sentiment_core import UserError


def write_report(workspace: Workspace, filters: Filters, path: Path, language: str) -> None:
    if path.suffix.lower() not in (".html", ".htm", ".xlsx"):
        raise UserError(
            "A report's name must end in .html or .xlsx, unlike {name}.", name=path.name
        )
    with wording.speaking(language):
        scope = sentences.scope(filters) or _("All comments")
        made = _("Made on {date}", date=wording.day(datetime.now(workspace.zone)))
        sections = gather(workspace, filters)
        if path.suffix.lower() == ".xlsx":
            _write_workbook(path, f"{scope} · {made}", sections)
            return

        from langnghe.export.report.web_page import render

        page = render(_("What customers are saying"), f"{scope} · {made}", language, sections)
    with replacing(path) as unfinished:
        unfinished.write_text(wording.legible(page), encoding="utf-8")


def _write_workbook(path: Path, scope: str, sections: list[Section]) -> None:
    sheets = {}
    for section in sections:
        notes = [scope] * (section is sections[0]) + [section.verdict, *section.sentences]
        rows = [*section.rows, [], *([note] for note in notes if note)]
        sheets[section.title] = section.columns, [list(map(_fitting, row)) for row in rows]
    write_workbook(path, sheets)


def _fitting(cell: object) -> object:
    """An export refuses what Excel would cut, but a report only quotes."""
    return wording.shortened(cell, EXCEL_CELL_CHARS) if isinstance(cell, str) else cell
