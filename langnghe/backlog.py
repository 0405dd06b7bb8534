"""Scores many files into a folder of Parquet parts, here or on a Dask cluster."""

import json
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from langnghe.file_scoring import SCORE_COLUMNS, Outcome, kept_apart, score_cells
from langnghe.isolating import all_that_work
from langnghe.reading import Mapping, Table, guess_mapping, open_table, rows_with_text
from langnghe.reading.rows import cell_text
from langnghe.writing import replacing
from sentiment_core import Analyzer, Progress, UserError

PART_ROWS = 2_000
"""A few seconds' work with compact, and under a minute's with PhoBERT."""

# Readers of Parquet folders pass over a name that starts with an underscore.
_PLAN_FILE = "_plan.json"
_LOADING = threading.Lock()
_analyzer = cache(Analyzer.load)

Scores = list[list[object]]


@dataclass(frozen=True)
class Part:
    path: Path
    rows: pa.Table
    texts: list[str]


def score_texts(model: str, texts: list[str]) -> Scores:
    """Runs on a worker, which loads the model once whatever its threads."""
    with _LOADING:
        analyzer = _analyzer(model)
    known = all_that_work(analyzer.predict, list(dict.fromkeys(filter(None, texts))))
    return [score_cells(known.get(text)) for text in texts]


def files_in(given: Sequence[Path]) -> dict[Path, Path]:
    """Each file, with the place of its parts. A folder's partitions keep their subfolders."""
    places: dict[Path, Path] = {}
    for path in given:
        inside = sorted(p for p in path.rglob("[!._]*.parquet") if p.is_file())
        if path.is_dir() and not inside:
            raise UserError("There is no .parquet file in {folder}.", folder=path)
        places |= {file: file.relative_to(path) for file in inside} or {path: Path(path.name)}
    return {
        file: place.with_name(f"{number:05}-{place.stem}")
        for number, (file, place) in enumerate(places.items())
    }


def _parts(file: Path, table: Table, mapping: Mapping, place: Path) -> Iterator[Part]:
    """Parquet keeps its types. The cells of any other file are written as text."""
    rows = rows_with_text(table, mapping)
    batches = pq.ParquetFile(file).iter_batches(PART_ROWS) if table.format == "parquet" else None
    for number in count():
        batch = next(batches, None) if batches else None
        if not (chunk := list(islice(rows, len(batch) if batch else PART_ROWS))):
            return
        if batch:
            kept = pa.Table.from_batches([batch])
        else:
            columns = zip(*(cells for cells, _ in chunk), strict=True)
            kept = pa.table([list(map(cell_text, cells)) for cells in columns], table.columns)
        path = place.with_name(f"{place.name}-{number:06}.parquet")
        yield Part(path, kept, [text or "" for _, text in chunk])


def _write(part: Part, scores: Scores) -> None:
    table = part.rows.rename_columns(kept_apart(part.rows.column_names))
    for name, cells in zip(SCORE_COLUMNS, zip(*scores, strict=True), strict=True):
        kind = pa.string() if name == "sentiment" else pa.float64()
        table = table.append_column(name, pa.array(cells, kind))
    part.path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(part.path) as unfinished:
        pq.write_table(table, unfinished)


def _begin(output: Path, plan: list[Any]) -> None:
    """A folder is gone on with only by the very job that began it."""
    written, record = json.dumps(plan), output / _PLAN_FILE
    is_ours = record.is_file() and record.read_text(encoding="ascii") == written
    if not is_ours and output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise UserError("{folder} holds other results. Name a new folder.", folder=output)
    output.mkdir(parents=True, exist_ok=True)
    with replacing(record) as unfinished:
        unfinished.write_text(written, encoding="ascii")


def score_files(
    given: Sequence[Path],
    reading: dict[str, Any],
    sheet: str | None,
    analyzer: Analyzer,
    output: Path,
    cluster: str | None,
    progress: Progress,
) -> Outcome:
    """Parts that an earlier run wrote are kept. The outcome counts the others."""
    if any(output.resolve().is_relative_to(path.resolve()) for path in given):
        raise UserError("The output would replace {name} itself. Choose another name.", name=output)
    places, outcome, total = files_in(given), Outcome(), 0
    mappings = {}
    for file in places:  # Every file is checked before any is scored.
        table = open_table(file, sheet=sheet)
        mappings[file], total = guess_mapping(table, **reading), total + table.size_hint
    stamps = [(str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in places]
    plan = [analyzer.name, analyzer.version, PART_ROWS, reading, sheet, stamps]

    def left_to_do() -> Iterator[Part]:
        nonlocal total
        _begin(output, plan)
        for file, place in places.items():
            for part in _parts(file, open_table(file, sheet=sheet), mappings[file], output / place):
                if part.path.exists():
                    total -= len(part.texts)
                else:
                    yield part

    if cluster:
        from langnghe.cluster import mapped

        scored = mapped(cluster, score_texts, analyzer.name, left_to_do())
    else:
        scored = ((part, score_texts(analyzer.name, part.texts)) for part in left_to_do())
    for part, scores in scored:
        _write(part, scores)
        outcome.rows += len(scores)
        outcome.without_text += part.texts.count("")
        outcome.failed += sum(bool(t) and not s[0] for t, s in zip(part.texts, scores, strict=True))
        progress("score", outcome.rows, max(outcome.rows, total))
    return outcome
