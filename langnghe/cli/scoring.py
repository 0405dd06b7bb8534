"""Scores files, and stores nothing."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from langnghe.batch.file_scoring import score_file
from langnghe.batch.parquet_parts import score_files
from langnghe.cli import options
from langnghe.cli.analyzer import load_for_command
from langnghe.cli.console import name_unread_sheets, notify, progress_bars
from langnghe.ingest.files import guess_mapping, open_table
from sentiment_core import UserError


def score(
    files: Annotated[list[Path], Argument(help="Files of comments, or folders of Parquet files.")],
    output: Annotated[Path, options.output("A .csv or .xlsx file, or a folder for Parquet parts.")],
    cluster: Annotated[
        str | None, Option(help="A Dask scheduler's address, such as tcp://10.0.0.5:8786.")
    ] = None,
    model: options.Model = None,
    sheet: options.Sheet = None,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
) -> None:
    reading, file = options.given(text=text_column, title=title_column), files[0]
    if not output.suffix or output.suffix == ".parquet" or output.is_dir():
        analyzer = load_for_command(model)
        with progress_bars() as progress:
            outcome = score_files(files, reading, sheet, analyzer, output, cluster, progress)
    elif cluster or len(files) > 1 or file.is_dir():
        raise UserError("Several files, or a cluster, need a folder as output: -o results")
    else:
        table = open_table(file, sheet=sheet)
        if not sheet:
            name_unread_sheets(table.unread_sheets)
        mapping = guess_mapping(table, **reading)
        if output.exists() and output.samefile(file):
            raise UserError(
                "The output would replace {name} itself. Choose another name.", name=file
            )
        analyzer = load_for_command(model)
        with progress_bars() as progress:
            outcome = score_file(table, mapping, analyzer, output, progress)
    columns = " and ".join(map(repr, outcome.columns))
    notify(f"Wrote {outcome.rows:,} rows to {output}, scoring the column {columns}.")
    if outcome.without_text:
        notify(f"{outcome.without_text:,} rows have no readable comment, and so no score.")
    if outcome.failed:
        notify(f"The model failed on {outcome.failed:,} comments, which have no score.")
