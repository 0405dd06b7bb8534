"""Commands that work on labelled text: fine-tuning a model and measuring one."""

from __future__ import annotations

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from langnghe.cli.analyzer import load_for_command
from langnghe.cli.console import notify, print_json, progress_bars
from langnghe.cli.options import AsJson, Model, Sheet, TextColumn, given

if TYPE_CHECKING:
    from sentiment_core.training.examples import Example
    from sentiment_core.training.metrics import Figures

LabelledFile = Annotated[
    Path, Argument(help="Comments with their labels: a table or a .crash file.")
]
LabelColumn = Annotated[
    str | None, Option(help="The column that holds the label.", rich_help_panel="Reading the file")
]
Meanings = Annotated[
    str | None,
    Option(
        "--labels",
        help="What the label values mean, such as `0=negative,1=positive`.",
        rich_help_panel="Reading the file",
    ),
]


def train(
    file: LabelledFile,
    output: Annotated[Path, Option("--output", "-o", help="A new folder for the model.")],
    base: Annotated[str, Option(help="phobert, compact, a hub id or a folder.")] = "phobert",
    epochs: Annotated[int | None, Option(min=1, help="Passes over the file. Default: 3.")] = None,
    learning_rate: Annotated[
        float | None, Option(min=1e-8, max=0.1, help="Default: 3e-5, or 2e-4 for a small model.")
    ] = None,
    batch_size: Annotated[int | None, Option(min=1, help="Default: 32.")] = None,
    seed: Annotated[int | None, Option(min=0, max=2**32, help="Default: 0.")] = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    meanings: Meanings = None,
    sheet: Sheet = None,
    as_json: AsJson = False,
) -> None:
    """Fine-tune a model on nine tenths of a file, and keep the epoch that does best on the rest."""
    from sentiment_core import catalog
    from sentiment_core.training.examples import split

    training, validation = split(_read(file, text_column, label_column, meanings, sheet), seed or 0)

    from sentiment_core.training.job import Epoch, check_output, fine_tune, usual_settings

    check_output(output)
    history: list[Epoch] = []
    with progress_bars() as progress:
        checkpoint = catalog.fetch(catalog.split_hybrid(base)[1], progress)
        chosen = given(epochs=epochs, learning_rate=learning_rate, batch_size=batch_size, seed=seed)
        settings = replace(usual_settings(checkpoint), **chosen)
        for event in fine_tune(checkpoint, training, validation, output, settings):
            if isinstance(event, Epoch):
                history.append(event)
                notify(f"Epoch {event.number}: loss {event.loss:.3f}, {_headline(event.figures)}")
            else:
                progress("training", event.done, event.total)
    best = [epoch for epoch in history if epoch.is_best][-1]
    if as_json:
        extra = {"model": str(output.resolve()), "best_epoch": best.number}
        print_json(asdict(best.figures) | extra | {"epochs": [asdict(e) for e in history]})
    else:
        print(f"Kept epoch {best.number} in {output}.")
        _print_figures(best.figures)


def evaluate(
    file: LabelledFile,
    model: Model = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    meanings: Meanings = None,
    sheet: Sheet = None,
    as_json: AsJson = False,
) -> None:
    """Measure a model on labelled comments."""
    from langnghe.labelled import evaluate_on

    examples = _read(file, text_column, label_column, meanings, sheet)
    with progress_bars() as progress:
        analyzer = load_for_command(model, progress)
        figures, polarity = evaluate_on(examples, analyzer, progress)
    if as_json:
        print_json(asdict(figures) | {"polarity_accuracy": polarity, "model": analyzer.name})
        return
    _print_figures(figures)
    if polarity is not None:
        print(f"\nPositive against negative, leaving neutral aside: {polarity:.3f}")


def _read(
    file: Path, text: str | None, label: str | None, meanings: str | None, sheet: str | None
) -> list[Example]:
    from langnghe.labelled import read_labelled

    labelled = read_labelled(file, text, label, meanings, sheet)
    readings = ", ".join(f"{value} = {meant}" for value, meant in labelled.meanings.items())
    notify(
        f"Read {len(labelled.examples)} comments, with labels from “{labelled.column}”: {readings}."
    )
    if labelled.skipped:
        notify(f"Skipped {labelled.skipped} rows that lack a comment or a label, or are broken.")
    return labelled.examples


def _headline(figures: Figures) -> str:
    return f"accuracy {figures.accuracy:.3f}, macro F1 {figures.macro_f1:.3f}"


def _print_figures(figures: Figures) -> None:
    print(f"{figures.comments} comments: {_headline(figures)}\n")
    print("true / said".ljust(12) + "".join(f"{name:>10}" for name in (*figures.confusion, "F1")))
    for label, f1 in figures.f1.items():
        counts = "".join(f"{count:>10}" for count in figures.confusion[label].values())
        print(f"{label:<12}{counts}{f1:>10.3f}")
