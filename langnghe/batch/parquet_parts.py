"""Scores many files into a folder of Parquet parts, here or on a Dask cluster."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from langnghe.batch.cluster import scored_on_cluster
from langnghe.batch.file_scoring import NO_SCORE, Outcome, Scores, chunks, kept_apart, scores_of
from langnghe.export.spreadsheets import SCORE_COLUMNS, replacing
from langnghe.ingest.files import Mapping, Table, guess_mapping, open_table, rows_with_text
from langnghe.ingest.files.cells import cell_text
from langnghe.ingest.files.decoding import unreadable
from sentiment_core import Analyzer, Progress, UserError

PART_ROWS = 2_000
"""A few seconds' work with compact, and under a minute's with PhoBERT."""

# Readers of Parquet folders pass over a name that starts with an underscore.
_PLAN_FILE = "_plan.json"


class Part(NamedTuple):
    path: Path
    rows: pa.Table
    texts: list[str]


def _has_rows(file: Path) -> bool:
    """Spark and Dask often write empty parts."""
    try:
        return bool(pq.read_metadata(file).num_rows)
    except pa.ArrowException:
        raise unreadable(file.name) from None


def _is_data(file: Path, folder: Path) -> bool:
    """Spark keeps unfinished copies of its parts under `_temporary`."""
    return file.is_file() and not any(name[0] in "._" for name in file.relative_to(folder).parts)


def files_in(given: Sequence[Path]) -> dict[Path, Path]:
    """Each file, with the place of its parts. A folder's partitions keep their subfolders."""
    places: dict[Path, Path] = {}
    for path in given:
        inside = sorted(p for p in path.rglob("*.parquet") if _is_data(p, path))
        if path.is_dir() and not inside:
            raise UserError("There is no .parquet file in {folder}.", folder=path)
        if not path.is_dir():
            places[path] = Path(path.name)
        places |= {file: file.relative_to(path) for file in inside if _has_rows(file)}
    return {
        file: place.with_name(f"{number:05}-{place.stem}")
        for number, (file, place) in enumerate(places.items())
    }


def _slices(file: Path, table: Table, mapping: Mapping) -> Iterator[tuple[pa.Table, list[str]]]:
    """Parquet keeps its types. The cells of any other file are written as text."""
    if table.format == "parquet":
        # Our reader leaves out blank rows at the end.
        every = chain((text or "" for _, text in rows_with_text(table, mapping)), repeat(""))
        for batch in pq.ParquetFile(file).iter_batches(PART_ROWS):
            yield pa.Table.from_batches([batch]), list(islice(every, len(batch)))
        return
    for rows, texts in chunks(table, mapping, PART_ROWS):
        columns = [list(map(cell_text, cells)) for cells in zip(*rows, strict=True)]
        yield pa.table(columns, table.columns), texts


def _write(part: Part, scores: Scores) -> None:
    table = part.rows.rename_columns(kept_apart(part.rows.column_names))
    for at, name in enumerate(SCORE_COLUMNS):
        cells = [scores.get(text, NO_SCORE)[at] for text in part.texts]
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
    places, total = files_in(given), 0
    mappings: dict[tuple[str, ...], Mapping] = {}
    for file in places:  # Every file is checked before any is scored.
        table = open_table(file, sheet=sheet)
        total += table.size_hint
        # Partitions of one table must not be scored on different columns.
        if tuple(table.columns) not in mappings:
            mappings[tuple(table.columns)] = guess_mapping(table, **reading)
    outcome = Outcome(sorted({mapping.text for mapping in mappings.values()}))
    stamps = [(str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in places]

    def left_to_do() -> Iterator[Part]:
        nonlocal total
        _begin(output, [analyzer.name, analyzer.version, PART_ROWS, reading, sheet, stamps])
        for file, place in places.items():
            table = open_table(file, sheet=sheet)
            slices = _slices(file, table, mappings[tuple(table.columns)])
            for number, (rows, texts) in enumerate(slices):
                if (path := output / f"{place}-{number:06}.parquet").exists():
                    total -= len(texts)
                else:
                    yield Part(path, rows, texts)

    if cluster:
        scored = scored_on_cluster(cluster, analyzer, left_to_do())
    else:
        scored = ((part, scores_of(analyzer, part.texts)) for part in left_to_do())
    for part, scores in scored:
        _write(part, scores)
        outcome.count(part.texts, scores)
        progress("score", outcome.rows, max(outcome.rows, total))
    return outcome
