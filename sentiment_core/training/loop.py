"""The optimiser's loop: AdamW, warm-up and decay, gradient clipping, batches of like length."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch

from sentiment_core.models.device import best_device

WARM_UP_SHARE = 0.06
MAX_GRADIENT_NORM = 1.0
# A batch of long comments is worked through in parts, so that memory does not depend on the file.
TOKENS_AT_ONCE = 2048


@dataclass(frozen=True)
class Settings:
    epochs: int = 3
    learning_rate: float = 3e-5
    batch_size: int = 32
    weight_decay: float = 0.01
    seed: int = 0


class Row(NamedTuple):
    ids: list[int]
    target: Sequence[float]
    """In the order of the model's outputs."""


class Step(NamedTuple):
    epoch: int
    done: int
    total: int
    loss: float
    ends_epoch: bool


def fit(model: Any, rows: Sequence[Row], settings: Settings) -> Iterator[Step]:
    """Trains the model's unfrozen weights, yielding after each step: stop iterating to cancel."""
    torch.manual_seed(settings.seed)
    chance = random.Random(settings.seed)
    model.to(best_device())
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(
        [
            {"params": [w for w in weights if w.ndim > 1], "weight_decay": settings.weight_decay},
            {"params": [w for w in weights if w.ndim <= 1], "weight_decay": 0.0},
        ],
        lr=settings.learning_rate,
        fused=True,
    )
    epochs = [_batches(rows, settings.batch_size, chance) for _ in range(settings.epochs)]
    total = sum(map(len, epochs))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP_SHARE * total + 1), 1 - step / total)
    )
    done = 0
    for epoch, batches in enumerate(epochs, 1):
        model.train()
        for batch in batches:
            loss = _backward(model, batch)
            torch.nn.utils.clip_grad_norm_(weights, MAX_GRADIENT_NORM)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            done += 1
            yield Step(epoch, done, total, loss, ends_epoch=batch is batches[-1])


def _batches(rows: Sequence[Row], size: int, chance: random.Random) -> list[list[Row]]:
    """Sorting by length leaves almost no padding, which is most of the cost of plain batches."""
    ordered = sorted(rows, key=lambda row: len(row.ids) * chance.uniform(0.95, 1.05))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    chance.shuffle(batches)
    return batches


def _backward(model: Any, batch: list[Row]) -> float:
    at_once = max(1, TOKENS_AT_ONCE // max(len(row.ids) for row in batch))
    total = 0.0
    for start in range(0, len(batch), at_once):
        part = batch[start : start + at_once]
        targets = torch.tensor([row.target for row in part], device=model.device)
        logits = padded_logits(model, [row.ids for row in part])
        loss = torch.nn.functional.cross_entropy(logits, targets, reduction="sum") / len(batch)
        loss.backward()
        total += loss.item()
    return total


def padded_logits(model: Any, sequences: Sequence[list[int]]) -> torch.Tensor:
    """Computed in bfloat16 where the hardware has it, which is several times as fast."""
    width = max(map(len, sequences))
    padding = model.config.pad_token_id or 0
    ids = [sequence + [padding] * (width - len(sequence)) for sequence in sequences]
    mask = [[1] * len(sequence) + [0] * (width - len(sequence)) for sequence in sequences]
    device = model.device
    with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device.type)):
        output = model(
            input_ids=torch.tensor(ids, device=device),
            attention_mask=torch.tensor(mask, device=device),
        )
    logits: torch.Tensor = output.logits.float()
    return logits


def _has_bfloat16(device: str) -> bool:
    if device == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())
