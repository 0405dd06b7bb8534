"""What a previewed file will do to the workspace."""

from collections import Counter

import streamlit as st

from db.analysis import facts
from db.reviews.imports import Counts, Reading
from langnghe.ingest.files import Mapping, Table
from langnghe.ingest.forecast import forecast
from langnghe.language import terms
from langnghe.language.wording import _
from langnghe.ui import plain
from langnghe.ui.uploads.staging import StagedFile
from langnghe.workspace import Workspace


def draw(
    workspace: Workspace, file: StagedFile, table: Table, mapping: Mapping, reading: Reading
) -> bool:
    """Returns whether reviews that are already in should move to the typed brand and source."""
    with workspace.db.read() as connection:
        revision = facts.revisions(connection)[0]
    found = file.once(
        (mapping, reading, revision), lambda: forecast(workspace, table, mapping, reading)
    )
    counts = found.counts
    said = [
        _(
            "New: {added}. Already in: {same}. Edited: {edited}.",
            added=counts.added,
            same=max(0, counts.duplicates - counts.edited - counts.deleted),
            edited=counts.edited,
        )
    ]
    for count, sentence in (
        (counts.ratings, _("New ratings with no text: {count}.", count=counts.ratings)),
        (counts.deleted, _("Deleted earlier, and left out: {count}.", count=counts.deleted)),
        (not found.is_whole, _("That is for its first {count} rows.", count=counts.rows)),
    ):
        said += [sentence] * bool(count)
    plain.finding(said[0], [*said[1:], *about_changes(counts)])
    if not found.elsewhere:
        return False
    typed = " · ".join(filter(None, (reading.brand, reading.source)))
    plain.notice(about_elsewhere(found.elsewhere, typed), "warning")
    return st.checkbox(_("Move them"), key=f"{file.slot}-move")


def about_changes(counts: Counts) -> list[str]:
    applied, skipped = counts.changes_applied, counts.changes_skipped
    said = [_("Labels, statuses or notes changed by the file: {count}.", count=applied)] * bool(
        applied
    )
    if skipped:
        said.append(
            _(
                "Changes passed over, as their comments changed after the export: {count}.",
                count=skipped,
            )
        )
    return said


def about_elsewhere(under: Counter[str], typed: str) -> str:
    return _(
        "Reviews that are already in under {names}, not {typed}: {count}.",
        names=", ".join(f"“{terms.name(name)}”" for name, _count in under.most_common(3)),
        typed=f"“{typed}”",
        count=under.total(),
    )
