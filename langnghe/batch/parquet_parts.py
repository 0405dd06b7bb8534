"""Scores many files into a folder of Parquet parts, here or on a Dask cluster."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from db.analysis.scores import Model
from langnghe.batch.file_scoring import Outcome, kept_apart, score_cells
from langnghe.export.spreadsheets import SCORE_COLUMNS, replacing
from langnghe.failing_texts import all_that_work
from langnghe.ingest.files import Mapping, Table, guess_mapping, open_table, rows_with_text
from langnghe.ingest.files.decoding import unreadable
from langnghe.ingest.files.rows import cell_text
from langnghe.models import model_choice
from sentiment_core import Analyzer, Progress, UserError

PART_ROWS = 2_000
"""A few seconds' work with compact, and under a minute's with PhoBERT."""

# Readers of Parquet folders pass over a name that starts with an underscore.
_PLAN_FILE = "_plan.json"

Scores = list[list[object]]


@dataclass(frozen=True)
class Part:
    path: Path
    rows: pa.Table
    texts: list[str]


def score_texts(name: str, version: str, texts: list[str]) -> Scores:
    """Runs on a cluster's worker."""
    analyzer = model_choice.loaded(Model(0, name, version))
    if analyzer.version != version:
        raise UserError(
            "A worker has another version of {name}. Give every machine the same release, the "
            "same model and the same kind of processor.",
            name=name,
        )
    return _scored(analyzer, texts)


def _scored(analyzer: Analyzer, texts: list[str]) -> Scores:
    known = all_that_work(analyzer.predict, list(dict.fromkeys(filter(None, texts))))
    return [score_cells(known.get(text)) for text in texts]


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


def _parts(file: Path, table: Table, mapping: Mapping, place: Path) -> Iterator[Part]:
    for number, (rows, texts) in enumerate(_slices(file, table, mapping)):
        yield Part(place.with_name(f"{place.name}-{number:06}.parquet"), rows, texts)


def _slices(file: Path, table: Table, mapping: Mapping) -> Iterator[tuple[pa.Table, list[str]]]:
    """Parquet keeps its types. The cells of any other file are written as text."""
    rows = rows_with_text(table, mapping)
    if table.format == "parquet":
        # Our reader leaves out blank rows at the end.
        texts = chain((text or "" for _, text in rows), repeat(""))
        for batch in pq.ParquetFile(file).iter_batches(PART_ROWS):
            yield pa.Table.from_batches([batch]), list(islice(texts, len(batch)))
        return
    while chunk := list(islice(rows, PART_ROWS)):
        columns = zip(*(cells for cells, _ in chunk), strict=True)
        written = [list(map(cell_text, cells)) for cells in columns]
        yield pa.table(written, table.columns), [text or "" for _, text in chunk]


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
    mappings: dict[tuple[str, ...], Mapping] = {}
    for file in places:  # Every file is checked before any is scored.
        table = open_table(file, sheet=sheet)
        total += table.size_hint
        # Partitions of one table must not be scored on different columns.
        if tuple(table.columns) not in mappings:
            mappings[tuple(table.columns)] = guess_mapping(table, **reading)
    outcome.columns = sorted({mapping.text for mapping in mappings.values()})
    stamps = [(str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in places]
    plan = [analyzer.name, analyzer.version, PART_ROWS, reading, sheet, stamps]

    def left_to_do() -> Iterator[Part]:
        nonlocal total
        _begin(output, plan)
        for file, place in places.items():
            table = open_table(file, sheet=sheet)
            for part in _parts(file, table, mappings[tuple(table.columns)], output / place):
                if part.path.exists():
                    total -= len(part.texts)
                else:
                    yield part

    if cluster:
        from langnghe.batch.cluster import mapped

        scored = mapped(
            cluster, partial(score_texts, analyzer.name, analyzer.version), left_to_do()
        )
    else:
        scored = ((part, _scored(analyzer, part.texts)) for part in left_to_do())
    for part, scores in scored:
        _write(part, scores)
        outcome.rows += len(scores)
        outcome.without_text += part.texts.count("")
        outcome.failed += sum(bool(t) and not s[0] for t, s in zip(part.texts, scores, strict=True))
        progress("score", outcome.rows, max(outcome.rows, total))
    return outcome
