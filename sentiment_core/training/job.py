"""Fine-tunes a model, keeping its best epoch as an ordinary Hugging Face folder."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch

from sentiment_core.errors import UserError
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.reader import Reader
from sentiment_core.results import LABELS, Label
from sentiment_core.training.examples import Example
from sentiment_core.training.loop import Row, Settings, Step, fit, padded_logits
from sentiment_core.training.metrics import Figures, measure

VALIDATION_BATCH = 16


@dataclass(frozen=True)
class Epoch:
    number: int
    loss: float
    figures: Figures
    is_best: bool


def _is_small(base: Checkpoint) -> bool:
    return bool(base.config.get("num_hidden_layers", 12) <= 4)


def usual_settings(base: Checkpoint) -> Settings:
    return Settings(learning_rate=2e-4) if _is_small(base) else Settings()


def check_output(output: Path) -> None:
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise UserError(
            "{folder} already exists and is not an empty folder. Name a new folder for the "
            "model, so that nothing is overwritten.",
            folder=output,
        )


def fine_tune(
    base: Checkpoint,
    training: Sequence[Example],
    validation: Sequence[Example],
    output: Path,
    settings: Settings,
) -> Iterator[Step | Epoch]:
    """Yields each step and each measured epoch. `output` is whole from the first epoch on."""
    check_output(output)
    output.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(settings.seed)
    model, labels = _starting_model(base, training)
    if not base.labels and not base.is_phobert:
        # A bare encoder learns our cleaned text; a trained classifier keeps the form it knows.
        base = replace(base, config=base.config | {"text_preparation": "cleaned"})
    model.config.text_preparation = base.preparation
    # Word vectors are most of a large model's weights; one file is too small to improve them.
    model.get_input_embeddings().requires_grad_(_is_small(base))

    with tempfile.TemporaryDirectory(dir=output.parent, prefix=f".{output.name}-") as scratch:
        # Training reads through the saved tokenizer, exactly as the finished model will.
        staged = Path(scratch)
        base.load_tokenizer().save_pretrained(staged)
        reader = Reader(replace(base, folder=staged))
        rows = [Row(reader.both_ends(e.text), _spread(e, labels)) for e in training]
        held = sorted(((reader.both_ends(e.text), e.label) for e in validation), key=_length)
        best, losses = -1.0, []
        for step in fit(model, rows, settings):
            losses.append(step.loss)
            yield step
            if step.ends_epoch:
                figures = _validate(model, held, labels)
                if is_best := figures.macro_f1 > best:
                    best = figures.macro_f1
                    model.save_pretrained(staged)
                    # The config goes last: without it, a half-filled folder is not a model.
                    for path in sorted(staged.iterdir(), key=lambda p: p.name == "config.json"):
                        shutil.move(path, output / path.name)
                yield Epoch(step.epoch, sum(losses) / len(losses), figures, is_best)
                losses = []


def _starting_model(base: Checkpoint, training: Sequence[Example]) -> tuple[Any, list[Label]]:
    """The base with its own head if that has every label wanted, and otherwise with a new one."""
    taught = [label for at, label in enumerate(LABELS) if any(e.target[at] for e in training)]
    if set(taught) <= set(base.labels):
        return base.load_classifier()[0], base.labels
    labels = [label for label in LABELS if label != "neutral" or label in taught]
    model, _ = base.load_classifier(
        id2label=dict(enumerate(labels)),
        label2id={label: at for at, label in enumerate(labels)},
        ignore_mismatched_sizes=True,
    )
    return model, labels


def _spread(example: Example, labels: list[Label]) -> list[float]:
    """A five-star head has two outputs for each of negative and positive."""
    return [example.target[LABELS.index(label)] / labels.count(label) for label in labels]


def _length(row: tuple[list[int], Label]) -> int:
    return len(row[0])


@torch.no_grad()
def _validate(model: Any, held: list[tuple[list[int], Label]], labels: list[Label]) -> Figures:
    model.eval()
    predicted: list[Label] = []
    for start in range(0, len(held), VALIDATION_BATCH):
        logits = padded_logits(model, [ids for ids, _ in held[start : start + VALIDATION_BATCH]])
        predicted += [labels[at] for at in logits.argmax(1).tolist()]
    return measure([label for _, label in held], predicted)
