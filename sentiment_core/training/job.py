"""Fine-tunes a model, keeping its best epoch as an ordinary Hugging Face folder."""

import hashlib
import math
from collections.abc import Generator, Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from random import Random
from typing import Any

import torch
from pydantic import TypeAdapter

from sentiment_core.errors import UserError
from sentiment_core.models import catalog
from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.device import training_device
from sentiment_core.models.encoding import Encoder
from sentiment_core.results import LABELS, Label, Progress
from sentiment_core.training import card, embedding, rehearsal
from sentiment_core.training.draft import Draft
from sentiment_core.training.embedding import EMBEDDING
from sentiment_core.training.examples import Example
from sentiment_core.training.history import History
from sentiment_core.training.loop import Loop, Row, Settings, outputs
from sentiment_core.training.metrics import Figures, measure


def fine_tune(
    base_name: str,
    training: list[Example],
    validation: list[Example],
    output: Path,
    chosen: Mapping[str, Any],
    progress: Progress,
) -> Iterator[History]:
    """Yields after each step. `chosen` overrides the base's usual Settings.

    Stop iterating to stop; the same call then goes on from the last saved step.
    """
    base_name = catalog.full_name(catalog.split_hybrid(base_name)[1])
    fetched = None if base_name == EMBEDDING else catalog.fetch(base_name, progress)
    with Draft(output) as draft:
        base = fetched or embedding.untrained(training, draft.start, chosen.get("seed", 0))
        settings = replace(_usual_settings(base), **chosen)
        if not base.labels and not base.is_phobert:
            # A bare encoder learns our cleaned text; a trained classifier keeps the form it knows.
            base = replace(base, config=base.config | {"text_preparation": "cleaned"})
        run = hashlib.sha256(ascii((base_name, training, validation, settings)).encode())
        history = yield from _train(base, training, validation, settings, draft, run.hexdigest())
        licence = catalog.licence_of(base_name) if fetched else catalog.COMPACT.licence
        # A folder's path would tell whoever gets the model about the computer that made it.
        shown = Path(base_name).name if Path(base_name).is_absolute() else base_name
        card.write(draft.folder, base, shown, licence, training, settings, history)
        draft.finish()


def _is_small(base: Checkpoint) -> bool:
    return bool(base.config.get("num_hidden_layers", base.config.get("n_layer", 12)) <= 4)


def _usual_settings(base: Checkpoint) -> Settings:
    if base.config.get("n_layer") == 0:
        return Settings(epochs=10, learning_rate=1e-2)
    if _is_small(base):
        return Settings(epochs=4, learning_rate=2e-4)
    # PhoBERT's is the published recipe.
    return Settings(learning_rate=1e-5) if base.is_phobert else Settings()


def _train(
    base: Checkpoint,
    training: list[Example],
    validation: list[Example],
    settings: Settings,
    draft: Draft,
    run: str,
) -> Generator[History, None, History]:
    saved = draft.saved_state(run)
    # Training reads through the saved tokenizer, exactly as the finished model will.
    base.load_tokenizer().save_pretrained(draft.folder)
    encoder = Encoder(replace(base, folder=draft.folder))
    lessons = training + _reminders(base, encoder, training + validation, settings)
    torch.manual_seed(settings.seed)
    model, labels = _starting_model(base, lessons)
    rows = [Row(encoder.both_ends(e.text), _spread(e, labels)) for e in lessons]
    held = [encoder.both_ends(example.text) for example in validation]
    loop = Loop(model, rows, settings)
    history = History(loop.total)
    if saved:
        history = TypeAdapter(History).validate_python(saved["history"])
        loop.restore(saved.pop("loop"))
    yield history

    while loop.done < loop.total and not history.has_stalled(settings.patience):
        history.losses.append(loss := loop.step())
        if not math.isfinite(loss):
            raise UserError("The training broke down. Try again with a lower learning rate.")
        if loop.done % (loop.total // settings.epochs) == 0:
            history.end_epoch(*_validate(_by_label(outputs(model, held), labels), validation))
            if history.best is history.epochs[-1]:
                draft.keep_weights(model)
        if draft.is_save_due():
            draft.save_state(run, {"loop": loop.state(), "history": asdict(history)})
        yield history
    return history


def _reminders(
    base: Checkpoint, encoder: Encoder, examples: list[Example], settings: Settings
) -> list[Example]:
    if not settings.rehearse or not base.labels:
        return []
    model, missing = base.load_model()
    texts = rehearsal.sentences(examples, not base.needs_accents, Random(settings.seed))
    if missing or not texts:
        return []
    answers = outputs(model.to(training_device()), [encoder.both_ends(text) for text in texts])
    return list(map(Example, texts, map(tuple, _by_label(answers, base.labels).tolist())))


def _starting_model(base: Checkpoint, lessons: list[Example]) -> tuple[Any, list[Label]]:
    """The base with its own head if that has every label wanted, and otherwise with a new one."""
    taught = [label for at, label in enumerate(LABELS) if any(e.target[at] for e in lessons)]
    if set(taught) <= set(base.labels):
        model, labels = base.load_model()[0], base.labels
    else:
        labels = [label for label in LABELS if label != "neutral" or label in taught]
        model, _ = base.load_model(
            id2label=dict(enumerate(labels)),
            label2id={label: at for at, label in enumerate(labels)},
            ignore_mismatched_sizes=True,
        )
    model.config.text_preparation = base.preparation
    # Word vectors are most of a large model's weights; one file is too small to improve them.
    model.get_input_embeddings().requires_grad_(_is_small(base))
    return model, labels


def _spread(example: Example, labels: list[Label]) -> list[float]:
    """A five-star head has two outputs for each of negative and positive."""
    return [example.target[LABELS.index(label)] / labels.count(label) for label in labels]


def _by_label(probabilities: torch.Tensor, labels: list[Label]) -> torch.Tensor:
    return probabilities @ torch.tensor([[float(a == b) for b in LABELS] for a in labels])


def _validate(probabilities: torch.Tensor, validation: list[Example]) -> tuple[float, Figures]:
    targets = torch.tensor([example.target for example in validation])
    loss = -(targets * probabilities.clamp(min=1e-6).log()).sum(1).mean().item()
    predicted = [LABELS[at] for at in probabilities.argmax(1).tolist()]
    return loss, measure([example.label for example in validation], predicted)
