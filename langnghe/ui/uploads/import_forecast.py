"""What a previewed file will do to the workspace."""

from collections import Counter
from functools import partial

import streamlit as st

from db.analysis import facts
from db.reviews.imports import Counts, Reading
from langnghe.ingest.files import Mapping, Table
from langnghe.ingest.forecast import forecast
from langnghe.language import terms
from langnghe.language.wording import _, if_any
from langnghe.ui import plain, visit
from langnghe.ui.uploads.staging import StagedFile
from langnghe.workspace import Workspace


def draw(
    workspace: Workspace, file: StagedFile, table: Table, mapping: Mapping, reading: Reading
) -> bool:
    """Returns whether reviews that are already in should move to the typed brand and source."""
    with workspace.db.read() as connection:
        revision = facts.revisions(connection)[0]
    work_out = partial(forecast, workspace, table, mapping, reading)
    found = visit.once(f"forecast-{file.slot}", (mapping, reading, revision), work_out)
    counts = found.counts
    totals = _(
        "New: {added}. Already in: {same}. Edited: {edited}.",
        added=counts.added,
        same=max(0, counts.duplicates - counts.edited - counts.deleted),
        edited=counts.edited,
    )
    more = [
        if_any("New ratings with no text: {count}.", counts.ratings),
        if_any("Deleted earlier, and left out: {count}.", counts.deleted),
        "" if found.is_whole else _("That is for its first {count} rows.", count=counts.rows),
    ]
    plain.finding(totals, [*filter(None, more + about_changes(counts))])
    if not found.elsewhere:
        return False
    typed = " · ".join(filter(None, (reading.brand, reading.source)))
    plain.notice(about_elsewhere(found.elsewhere, typed), "warning")
    return st.checkbox(_("Move them"), key=f"{file.slot}-move")


def about_changes(counts: Counts) -> list[str]:
    return [
        if_any("Labels, statuses or notes changed by the file: {count}.", counts.changes_applied),
        if_any(
            "Changes passed over, as their comments changed after the export: {count}.",
            counts.changes_skipped,
        ),
    ]


def about_elsewhere(under: Counter[str], typed: str) -> str:
    return _(
        "Reviews that are already in under {names}, not {typed}: {count}.",
        names=", ".join(f"“{terms.name(name)}”" for name, _count in under.most_common(3)),
        typed=f"“{typed}”",
        count=under.total(),
    )
