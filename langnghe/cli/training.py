"""Commands that work on labelled text: fine-tuning a model and measuring one."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from langnghe.cli import label_sources
from langnghe.cli.analyzer import load_for_command
from langnghe.cli.asking import Reader, evaluate_reader
from langnghe.cli.console import notify, print_json, printable, progress_bars
from langnghe.cli.label_sources import LabelColumn, LabelledFile, Meanings, Stored
from langnghe.cli.options import AsJson, Model, Sheet, TextColumn, given
from sentiment_core import Analyzer

if TYPE_CHECKING:
    from sentiment_core.training.comparison import Change, Comparison
    from sentiment_core.training.metrics import Figures

_CHANGES_SHOWN = 10


def train(
    output: Annotated[Path, Option("--output", "-o", help="A new folder for the model.")],
    file: LabelledFile = None,
    stored: Stored = None,
    base: Annotated[
        str, Option(help="phobert, compact, embedding, a hub id or a folder.")
    ] = "phobert",
    epochs: Annotated[int | None, Option(min=1, help="The most passes over the labels.")] = None,
    learning_rate: Annotated[float | None, Option(min=1e-8, max=0.1)] = None,
    batch_size: Annotated[int | None, Option(min=1, help="Default: 32.")] = None,
    weight_decay: Annotated[float | None, Option(min=0, max=1, help="Default: 0.01.")] = None,
    patience: Annotated[
        int | None, Option(min=1, help="Stop after this many epochs with no gain. Default: 2.")
    ] = None,
    rehearse: Annotated[
        bool, Option(help="Remind a base that already classifies of what it knew.")
    ] = True,
    seed: Annotated[int, Option(min=0, max=2**32)] = 0,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    meanings: Meanings = None,
    sheet: Sheet = None,
    as_json: AsJson = False,
) -> None:
    """Fine-tune on nine tenths of the labels, and keep the epoch that does best on the rest.

    If it is stopped, the same command goes on from where it was.
    """
    from sentiment_core.models import pytorch
    from sentiment_core.training.draft import check_output
    from sentiment_core.training.examples import check_enough, split

    check_output(output)
    examples = label_sources.read(file, stored, text_column, label_column, meanings, sheet)
    check_enough(examples)
    with progress_bars() as progress:
        pytorch.require(progress)

    from sentiment_core.training.job import fine_tune

    chosen = given(
        epochs=epochs,
        learning_rate=learning_rate,
        batch_size=batch_size,
        weight_decay=weight_decay,
        patience=patience,
        rehearse=rehearse,
        seed=seed,
    )
    told = 0
    with progress_bars() as progress:
        steps = fine_tune(base, *split(examples), output, chosen, progress)
        history = next(steps)
        if history.losses:
            notify(f"Going on from step {len(history.losses)} of {history.steps}.")
        for history in steps:
            progress("train", len(history.losses), history.steps)
            for epoch in history.epochs[told:]:
                notify(f"Epoch {epoch.number}: loss {epoch.loss:.3f}, {_headline(epoch.figures)}")
            told = len(history.epochs)
    if as_json:
        extra = {"model": str(output.resolve()), "best_epoch": history.best.number}
        print_json(asdict(history.best.figures) | extra | {"epochs": asdict(history)["epochs"]})
    else:
        print(f"Kept epoch {history.best.number} in {output}.")
        _print_figures(history.best.figures)


def evaluate(
    file: LabelledFile = None,
    stored: Stored = None,
    model: Model = None,
    against: Annotated[
        str | None, Option(help="Another model, to see whether this one is really better.")
    ] = None,
    reader: Reader = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    meanings: Meanings = None,
    sheet: Sheet = None,
    as_json: AsJson = False,
) -> None:
    """Measure a model on labelled comments, alone or beside another; or a reader on SQuAD."""
    from sentiment_core.answering.squad import read_questions
    from sentiment_core.models.catalog import BUILT_IN
    from sentiment_core.training.comparison import compare, predict_all, trained_on
    from sentiment_core.training.examples import fingerprint
    from sentiment_core.training.metrics import measure, polarity_accuracy

    if file and file.is_file() and (questions := read_questions(file)):
        named = reader or (None if model in BUILT_IN else model)
        return evaluate_reader(questions, named, as_json)
    examples = label_sources.read(file, stored, text_column, label_column, meanings, sheet)
    texts, true = [e.text for e in examples], [e.true_label for e in examples]
    with progress_bars() as progress:
        analyzer = load_for_command(model, progress)
        if against:
            compared = compare(Analyzer.load(against, progress), analyzer, examples, progress)
        else:
            [(said, _)] = predict_all([analyzer], texts, progress)
    if against:
        return _print_comparison(*compared, as_json)
    seen = trained_on(analyzer)
    if seen and (met := sum(fingerprint(text) in seen for text in texts)):
        notify(f"The model was trained on {met} of these comments, which flatters its figures.")
    figures, polarity = measure(true, [p.label for p in said]), polarity_accuracy(true, said)
    if as_json:
        return print_json(asdict(figures) | {"polarity_accuracy": polarity, "model": analyzer.name})
    _print_figures(figures)
    if polarity is not None:
        print(f"\nPositive against negative, leaving neutral aside: {polarity:.3f}")
    return None


def _print_comparison(compared: Comparison, changes: list[Change], as_json: bool) -> None:
    ours, theirs, difference = compared.candidate, compared.current, compared.difference
    if as_json:
        measured, against = (
            asdict(side.figures) | {"model": side.model, "per_second": side.per_second}
            for side in (ours, theirs)
        )
        outcome = {
            "verdict": difference.verdict,
            "collapse": compared.collapse and asdict(compared.collapse),
            "changes": [change._asdict() for change in changes],
        }
        print_json(measured | {"against": against} | asdict(difference) | outcome)
        return
    for side in (ours, theirs):
        print(f"{side.model}, at {side.per_second:.0f} comments a second")
        _print_figures(side.figures)
        print()
    for change in changes[:_CHANGES_SHOWN]:
        text = printable(" ".join(change.text.split())[:80])
        print(f"{change.before} → {change.after} (true: {change.true or '?'})  {text}")
    verdict = "not clearly different from" if difference.verdict == "unclear" else None
    print(
        f"\n{ours.model} is {verdict or difference.verdict + ' than'} {theirs.model}: it fixes "
        f"{difference.fixed} and breaks {difference.broken} (p = {difference.p_value:.2g})."
    )
    if lost := compared.collapse:
        print(f"Take care: it calls only {lost.after} comments {lost.label}, not {lost.before}.")


def _headline(figures: Figures) -> str:
    return f"accuracy {figures.accuracy:.3f}, macro F1 {figures.macro_f1:.3f}"


def _print_figures(figures: Figures) -> None:
    print(f"{figures.comments} comments: {_headline(figures)}\n")
    print("true / said".ljust(12) + "".join(f"{name:>10}" for name in (*figures.confusion, "F1")))
    for label, f1 in figures.f1.items():
        counts = "".join(f"{count:>10}" for count in figures.confusion[label].values())
        print(f"{label:<12}{counts}{f1:>10.3f}")
