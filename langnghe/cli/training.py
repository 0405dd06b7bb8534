"""Commands that work on labelled text: fine-tuning a model and measuring one."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from db.reviews.spacing import single_spaced
from langnghe.asking.reader_answers import chosen_reader
from langnghe.cli import options
from langnghe.cli.analyzer import load_for_command
from langnghe.cli.console import notify, print_json, progress_bars, show
from langnghe.cli.labels import LabelColumn, LabelledFile, Meanings, Stored, read_examples
from langnghe.cli.options import AsJson, Model, Reader, Sheet, TextColumn
from langnghe.workspace import Workspace
from sentiment_core import Analyzer, UserError
from sentiment_core.answering import Answerer, squad
from sentiment_core.models import catalog, pytorch
from sentiment_core.training.comparison import Change, Comparison, compare, predict_all, trained_on
from sentiment_core.training.draft import check_output
from sentiment_core.training.examples import Example, check_enough, fingerprint, split
from sentiment_core.training.metrics import Figures, measure, polarity_accuracy

_CHANGES_SHOWN = 10


def train(
    output: Annotated[Path, options.output("A new folder for the model.")],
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
    check_output(output)
    examples = read_examples(file, stored, text_column, label_column, meanings, sheet)
    check_enough(examples)
    with progress_bars() as progress:
        pytorch.require(progress)

    from sentiment_core.training.job import fine_tune  # Only now is PyTorch there.

    chosen = options.given(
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
        print_json(asdict(history.best.figures) | extra | {"epochs": history.epochs})
    else:
        show(f"Kept epoch {history.best.number} in {output}.")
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
    if file and file.is_file() and (questions := squad.read_questions(file)):
        named = reader or (None if model in catalog.BUILT_IN else model)
        _measure_reader(named, questions, as_json)
        return
    examples = read_examples(file, stored, text_column, label_column, meanings, sheet)
    analyzer = load_for_command(model)
    if against:
        with progress_bars() as progress:
            compared = compare(Analyzer.load(against, progress), analyzer, examples, progress)
        _print_comparison(*compared, as_json)
    else:
        _measure(analyzer, examples, as_json)


def _measure(analyzer: Analyzer, examples: list[Example], as_json: bool) -> None:
    texts, true = [e.text for e in examples], [e.true_label for e in examples]
    with progress_bars() as progress:
        [(said, _)] = predict_all([analyzer], texts, progress)
    seen = trained_on(analyzer)
    if seen and (met := sum(fingerprint(text) in seen for text in texts)):
        notify(f"The model was trained on {met} of these comments, which flatters its figures.")
    figures, polarity = measure(true, [p.label for p in said]), polarity_accuracy(true, said)
    if as_json:
        print_json(asdict(figures) | {"polarity_accuracy": polarity, "model": analyzer.name})
        return
    _print_figures(figures)
    if polarity is not None:
        show(f"\nPositive against negative, leaving neutral aside: {polarity:.3f}")


def _measure_reader(named: str | None, questions: list[squad.Question], as_json: bool) -> None:
    if not (name := named or chosen_reader(Workspace.open())):
        raise UserError(
            "No reader is set up. `langnghe models reader` downloads {name} ({size} MB, "
            "{licence}). Or name one with --reader.",
            name=catalog.READER.name,
            size=f"{catalog.READER.size_mb:,}",
            licence=catalog.READER.licence,
        )
    with progress_bars() as progress:
        figures = squad.evaluate(Answerer.load(name, progress), questions, progress)
    if as_json:
        print_json(asdict(figures.pop("all")) | figures | {"model": name})
        return
    for kind, part in figures.items():
        scores = f"exact match {part.exact_match:.3f}, F1 {part.f1:.3f}"
        show(f"{kind:<13}{part.questions:>6} questions: {scores}")


def _print_comparison(compared: Comparison, changes: list[Change], as_json: bool) -> None:
    ours, theirs, difference = compared.candidate, compared.current, compared.difference
    if as_json:
        measured, against = (
            asdict(side.figures) | {"model": side.model, "per_second": side.per_second}
            for side in (ours, theirs)
        )
        outcome = {
            "verdict": difference.verdict,
            "collapse": compared.collapse,
            "changes": [change._asdict() for change in changes],
        }
        print_json(measured | {"against": against} | asdict(difference) | outcome)
        return
    for side in (ours, theirs):
        show(f"{side.model}, at {side.per_second:.0f} comments a second")
        _print_figures(side.figures)
        print()
    for change in changes[:_CHANGES_SHOWN]:
        text = single_spaced(change.text)[:80]
        show(f"{change.before} → {change.after} (true: {change.true or '?'})  {text}")
    verdict = "not clearly different from" if difference.verdict == "unclear" else None
    show(
        f"\n{ours.model} is {verdict or difference.verdict + ' than'} {theirs.model}: it fixes "
        f"{difference.fixed} and breaks {difference.broken} (p = {difference.p_value:.2g})."
    )
    if lost := compared.collapse:
        show(f"Take care: it calls only {lost.after} comments {lost.label}, not {lost.before}.")


def _headline(figures: Figures) -> str:
    return f"accuracy {figures.accuracy:.3f}, macro F1 {figures.macro_f1:.3f}"


def _print_figures(figures: Figures) -> None:
    show(f"{figures.comments} comments: {_headline(figures)}\n")
    show("true / said".ljust(12) + "".join(f"{name:>10}" for name in (*figures.confusion, "F1")))
    for label, f1 in figures.f1.items():
        counts = "".join(f"{count:>10}" for count in figures.confusion[label].values())
        show(f"{label:<12}{counts}{f1:>10.3f}")
