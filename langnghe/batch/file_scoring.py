"""Someone's file, written again with scores added. Stores nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from langnghe.export.spreadsheets import SCORE_COLUMNS, write_table
from langnghe.failing_texts import all_that_work
from langnghe.ingest.files import Mapping, Table, rows_with_text
from sentiment_core import LABELS, Analyzer, Prediction, Progress

_CHUNK_ROWS = 1_000
_REMEMBERED_TEXTS = 200_000

Scores = dict[str, Sequence[object]]
"""Each text's cells under SCORE_COLUMNS. A text on which the model failed is left out."""
NO_SCORE = (None,) * len(SCORE_COLUMNS)


@dataclass
class Outcome:
    columns: list[str]
    """Those that were read as the comment."""
    rows: int = 0
    without_text: int = 0
    """Empty, or in a language that the model cannot read."""
    failed: int = 0

    def count(self, texts: list[str], scores: Scores) -> None:
        self.rows += len(texts)
        self.without_text += sum(not text or scores.get(text) == NO_SCORE for text in texts)
        self.failed += sum(text not in scores for text in texts if text)


def score_file(
    table: Table, mapping: Mapping, analyzer: Analyzer, output: Path, progress: Progress
) -> Outcome:
    outcome = Outcome([mapping.text])

    def scored_rows() -> Iterator[Sequence[object]]:
        scores: Scores = {}
        for rows, texts in chunks(table, mapping, _CHUNK_ROWS):
            progress("score", outcome.rows, max(outcome.rows, table.size_hint))
            if len(scores) > _REMEMBERED_TEXTS:
                scores.clear()
            scores |= scores_of(analyzer, [text for text in texts if text not in scores])
            outcome.count(texts, scores)
            for cells, text in zip(rows, texts, strict=True):
                yield [*cells, *scores.get(text, NO_SCORE)]

    write_table(output, [*kept_apart(table.columns), *SCORE_COLUMNS], scored_rows())
    return outcome


def chunks(table: Table, mapping: Mapping, size: int) -> Iterator[tuple[list[Any], list[str]]]:
    """Some rows' cells, and their comments, which are "" where there is none."""
    rows = rows_with_text(table, mapping)
    while chunk := list(islice(rows, size)):
        yield [cells for cells, _ in chunk], [text or "" for _, text in chunk]


def scores_of(analyzer: Analyzer, texts: list[str]) -> Scores:
    found = all_that_work(analyzer.predict, list(filter(None, texts)))
    return {text: _cells(prediction) for text, prediction in found.items()}


def _cells(prediction: Prediction) -> Sequence[object]:
    if not prediction.readable:
        return NO_SCORE
    return prediction.label, *(round(prediction.probabilities[label], 4) for label in LABELS)


def kept_apart(columns: list[str]) -> list[str]:
    """A file's own `sentiment` column is kept, under a name that cannot be mistaken for ours."""
    renamed = []
    for name in columns:
        if name in SCORE_COLUMNS:
            while name in columns:
                name += "_original"
        renamed.append(name)
    return renamed
