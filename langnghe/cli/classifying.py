"""Commands that classify and store nothing."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from langnghe import records
from langnghe.cli import options
from langnghe.cli.analyzer import load_for_command
from langnghe.cli.console import notify, print_json, printable, progress_bars
from sentiment_core import UserError
from sentiment_core.results import URGENT


def predict(
    texts: Annotated[list[str], Argument(metavar="TEXT...", help="Comments, each in quotes.")],
    explain: Annotated[bool, Option("--explain", help="Show the words behind each.")] = False,
    model: options.Model = None,
    as_json: options.AsJson = False,
) -> None:
    """Classify comments. Stores nothing."""
    if not all(text.strip() for text in texts):
        raise UserError("The comment is blank. Type a few words.")
    with progress_bars() as progress:
        analyzer = load_for_command(model, progress)
    results = records.classified(analyzer, texts, explain)
    if as_json:
        print_json(results)
        return
    for result in results:
        label = result["label"]
        verdict = f"{label:8}  {result['probabilities'][label]:4.0%}"
        print(f"{verdict if result['readable'] else 'not Vietnamese'}  {printable(result['text'])}")
        if result["kind"] != "opinion" or result["urgency"] >= URGENT:
            urgency = f"urgency {result['urgency']:.1f} of 3"
            print("    " + ", ".join([result["kind"], urgency, *result["reasons"]]))
        for remark in result["remarks"]:
            sign = "-" if remark["sentiment"] == "negative" else "+"
            print(f"    {sign} {remark['issue'] or remark['topic']}: {printable(remark['text'])}")
        for word in result.get("words", []):
            figures = f"effect {word['effect']:+.2f}  attention {word['attention']:.2f}"
            print(f"    {figures}  {printable(word['text'])}")


def score(
    files: Annotated[list[Path], Argument(help="Files of comments, or folders of Parquet files.")],
    output: Annotated[
        Path, Option("--output", "-o", help="A .csv or .xlsx file, or a folder for Parquet parts.")
    ],
    cluster: Annotated[
        str | None, Option(help="A Dask scheduler's address, such as tcp://10.0.0.5:8786.")
    ] = None,
    model: options.Model = None,
    sheet: options.Sheet = None,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
) -> None:
    """Write every row and column again, with its sentiment added. Stores nothing."""
    from langnghe.batch.file_scoring import score_file
    from langnghe.ingest.files import guess_mapping, open_table

    reading = options.given(text=text_column, title=title_column)
    if not output.suffix or output.suffix == ".parquet" or output.is_dir():
        from langnghe.batch.parquet_parts import score_files

        with progress_bars() as progress:
            analyzer = load_for_command(model, progress)
            outcome = score_files(files, reading, sheet, analyzer, output, cluster, progress)
    elif cluster or len(files) > 1 or files[0].is_dir():
        raise UserError("Several files, or a cluster, need a folder as output: -o results")
    else:
        table = open_table(files[0], sheet=sheet)
        if not sheet:
            options.name_unread_sheets(table)
        mapping = guess_mapping(table, **reading)
        options.refuse_overwriting(files[0], output)
        with progress_bars() as progress:
            analyzer = load_for_command(model, progress)
            outcome = score_file(table, mapping, analyzer, output, progress)
    columns = " and ".join(map(repr, outcome.columns))
    notify(f"Wrote {outcome.rows:,} rows to {output}, scoring the column {columns}.")
    if outcome.without_text:
        notify(f"{outcome.without_text:,} rows have no readable comment, and so no score.")
    if outcome.failed:
        notify(f"The model failed on {outcome.failed:,} comments, which have no score.")
