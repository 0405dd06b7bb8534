"""The report for a meeting: the current filters as one web page or one workbook."""

from datetime import datetime
from pathlib import Path

from db.analysis.filters import Filters
from langnghe.export.report import brief, details, workbook
from langnghe.export.report.outline import Report
from langnghe.export.spreadsheets import replacing
from langnghe.insights import alerts, rivals
from langnghe.insights.breakdown import brands_covered
from langnghe.insights.timeline import Timeline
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
        report = gather(workspace, filters)
        with replacing(path) as unfinished:
            if path.suffix.lower() == ".xlsx":
                workbook.write(unfinished, report)
                return

            from langnghe.export.report.web_page import render

            unfinished.write_text(wording.legible(render(report)), encoding="utf-8")


def gather(workspace: Workspace, filters: Filters) -> Report:
    filters = rivals.without_rivals(workspace, filters)
    timeline = Timeline.of(workspace, filters)
    alerts.bring_up_to_date(workspace)
    title = _("What customers are saying")
    if brands := brands_covered(workspace, filters):
        title = f"{wording.shortened(', '.join(brands), 60)}: {title}"
    made = _("Made on {date}", date=wording.day(datetime.now(workspace.zone)))
    found = [section for part in details.PARTS for section in part(workspace, timeline)]
    return Report(
        title,
        f"{sentences.scope(filters) or _('All comments')} · {made}",
        brief.sections(workspace, timeline),
        [section for section in found if section.rows],
    )
