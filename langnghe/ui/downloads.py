"""Download buttons. A file is made only when its button is clicked."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from db.analysis.filters import Filters
from db.reviews.comments import Order
from langnghe.export.plain_workbook import EXCEL_ROWS
from langnghe.ingest.files.names import fold
from langnghe.insights.breakdown import brands_covered
from langnghe.language.wording import _, language
from langnghe.workspace import Workspace

_BRAND_CHARS = 50


def button(
    workspace: Workspace,
    label: str,
    name: str,
    write: Callable[[Path], object],
    key: str | None = None,
) -> None:
    def contents() -> bytes:
        with TemporaryDirectory(dir=workspace.uploads) as scratch:
            write(Path(scratch) / name)
            return (Path(scratch) / name).read_bytes()

    st.download_button(
        label, contents, name, key=key, on_click="ignore", icon=":material/download:"
    )


def comments_menu(workspace: Workspace, filters: Filters, order: Order, count: int) -> None:
    def write(path: Path) -> None:
        from langnghe.export.comment_table import export_comments

        export_comments(workspace, filters, path, lambda *progress: None, order)

    with st.popover(_("Export"), icon=":material/download:"):
        st.caption(_("All the comments that match, with their scores."))
        if count < EXCEL_ROWS:
            button(workspace, "Excel", "langnghe.xlsx", write)
        button(workspace, "CSV", "langnghe.csv", write)


def report_menu(workspace: Workspace, filters: Filters) -> None:
    brand = fold(" ".join(brands_covered(workspace, filters)))[:_BRAND_CHARS] or "langnghe"
    spoken, today = language(), datetime.now(workspace.zone).date()
    name = "-".join([*brand.split(), *fold(_("Report")).split(), str(today)])

    def write(path: Path) -> None:
        from langnghe.export.report import write_report

        write_report(workspace, filters, path, spoken)

    with st.popover(_("Report"), icon=":material/description:"):
        st.caption(_("Covers the current filters. Phone numbers and e-mail addresses are masked."))
        button(workspace, _("Web page, to print or save as PDF"), f"{name}.html", write)
        button(workspace, "Excel", f"{name}.xlsx", write)
