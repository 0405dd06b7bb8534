"""Commands that classify and store nothing."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from langnghe.cli import options
from langnghe.cli.analyzer import load_for_command
from langnghe.cli.console import notify, print_json, printable, progress_bars
from sentiment_core import UserError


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
    results: list[dict[str, Any]]
    if explain:
        results = [
            asdict(found.prediction) | {"words": [asdict(word) for word in found.words]}
            for found in map(analyzer.explain, texts)
        ]
    else:
        results = [asdict(prediction) for prediction in analyzer.predict(texts)]
    results = [{"text": text} | result for text, result in zip(texts, results, strict=True)]
    if as_json:
        print_json(results)
        return
    for result in results:
        label = result["label"]
        print(f"{label:8}  {result['probabilities'][label]:4.0%}  {printable(result['text'])}")
        for word in result.get("words", []):
            figures = f"effect {word['effect']:+.2f}  attention {word['attention']:.2f}"
            print(f"    {figures}  {printable(word['text'])}")


def score(
    file: Annotated[Path, Argument(help="A file of comments.")],
    output: options.Output,
    model: options.Model = None,
    sheet: options.Sheet = None,
    text_column: options.TextColumn = None,
    title_column: options.TitleColumn = None,
) -> None:
    """Write every row and column of FILE again, with its sentiment added. Stores nothing."""
    from langnghe.file_scoring import score_file
    from langnghe.reading import guess_mapping, open_table

    table = open_table(file, sheet=sheet)
    mapping = guess_mapping(table, **options.given(text=text_column, title=title_column))
    options.refuse_overwriting(file, output)
    with progress_bars() as progress:
        outcome = score_file(table, mapping, load_for_command(model, progress), output, progress)
    notify(f"Wrote {outcome.rows:,} rows to {output}, scoring the column {mapping.text!r}.")
    if outcome.without_text:
        notify(f"{outcome.without_text:,} rows have no readable comment, and so no score.")
    if outcome.failed:
        notify(f"The model failed on {outcome.failed:,} comments, which have no score.")
