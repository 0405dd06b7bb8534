"""The stored comments as a spreadsheet, in a form that imports back unchanged."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from db import settings
from db.analysis.filters import Filters
from db.engines.bulk import collecting_rarely
from db.reviews import comments
from langnghe.export.spreadsheets import SCORE_COLUMNS, write_table
from langnghe.ingest.evidence import format_key
from langnghe.ingest.export_changes import stamp
from langnghe.workspace import Workspace
from sentiment_core import Progress

COLUMNS = [
    *["text", "brand", "product", "source", "posted_at", "rating", "reference"],
    *SCORE_COLUMNS,
    *["correction", "status", "note", "topics"],
    *["variant", "other_products", "approximate_date", "match_key"],
    *["kind", "urgency", "issues"],
    *["details", "answered", "work_stamp", "assignee"],
]


@collecting_rarely()
def export_comments(
    workspace: Workspace,
    filters: Filters,
    path: Path,
    progress: Progress,
    order: comments.Order | None = None,
) -> int:
    with workspace.db.read() as connection:
        zone = settings.zone(connection)
        total = comments.count(connection, filters)

        def rows() -> Iterator[Sequence[object]]:
            for done, comment in enumerate(comments.stream(connection, filters, order)):
                if done % 5_000 == 0:
                    progress("write", done, total)
                yield _row(comment, zone)

        return write_table(path, COLUMNS, rows())


def _rounded(share: float | None) -> float | None:
    return None if share is None else round(share, 4)


def _row(comment: comments.Comment, zone: ZoneInfo) -> Sequence[object]:
    product, *others = comment.products or [""]
    moment, shares = comment.posted_at, (comment.negative, comment.neutral, comment.positive)
    return (
        comment.text,
        comment.brand,
        product,
        comment.source,
        None if moment is None else datetime.fromtimestamp(moment, zone).isoformat(),
        int(comment.rating) if comment.rating and comment.rating.is_integer() else comment.rating,
        comment.reference,
        comment.sentiment,
        *map(_rounded, [None] * 3 if comment.is_foreign else shares),
        comment.correction,
        comment.status,
        comment.note,
        ";".join(f"{topic}:{label}" for topic, label in comment.topics.items()),
        comment.variant,
        json.dumps(others, ensure_ascii=False) if others else None,
        "true" if comment.approximate else None,
        format_key(comment.match_key),
        comment.kind,
        round(comment.urgency, 2),
        ";".join(issue.code for issue in comment.issues),
        json.dumps(dict(comment.details), ensure_ascii=False) if comment.details else None,
        "true" if comment.answered else None,
        stamp(comments.Work(comment.correction, comment.status, comment.note, comment.assignee)),
        comment.assignee,
    )
