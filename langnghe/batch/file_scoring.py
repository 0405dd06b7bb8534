"""Someone's file, written again with scores added. Stores nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from langnghe.export.spreadsheets import SCORE_COLUMNS, write_table
from langnghe.failing_texts import all_that_work
from langnghe.ingest.files import Mapping, Table, rows_with_text
from sentiment_core import LABELS, Analyzer, Prediction, Progress

_CHUNK_ROWS = 1_000
_REMEMBERED_TEXTS = 200_000


@dataclass
class Outcome:
    rows: int = 0
    without_text: int = 0
    failed: int = 0
    columns: list[str] = field(default_factory=list)
    """Those that were read as the comment."""


def score_file(
    table: Table, mapping: Mapping, analyzer: Analyzer, output: Path, progress: Progress
) -> Outcome:
    outcome = Outcome(columns=[mapping.text])

    def scored_rows() -> Iterator[Sequence[object]]:
        known: dict[str, Prediction] = {}
        source = rows_with_text(table, mapping)
        while chunk := list(islice(source, _CHUNK_ROWS)):
            progress("score", outcome.rows, max(outcome.rows, table.size_hint))
            if len(known) > _REMEMBERED_TEXTS:
                known.clear()
            new = dict.fromkeys(text for _, text in chunk if text and text not in known)
            known |= all_that_work(analyzer.predict, list(new))
            for cells, text in chunk:
                outcome.rows += 1
                outcome.without_text += not text
                outcome.failed += bool(text) and text not in known
                yield [*cells, *score_cells(known.get(text or ""))]

    write_table(output, [*kept_apart(table.columns), *SCORE_COLUMNS], scored_rows())
    return outcome


def score_cells(prediction: Prediction | None) -> list[object]:
    if prediction is None or not prediction.readable:
        return [None] * len(SCORE_COLUMNS)
    return [prediction.label, *(round(prediction.probabilities[label], 4) for label in LABELS)]


def kept_apart(columns: list[str]) -> list[str]:
    """A file's own `sentiment` column is kept, under a name that cannot be mistaken for ours."""
    renamed = []
    for name in columns:
        if name in SCORE_COLUMNS:
            while name in columns:
                name += "_original"
        renamed.append(name)
    return renamed
