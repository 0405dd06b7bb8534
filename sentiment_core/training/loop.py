"""The optimiser's loop: AdamW, warm-up and decay, gradient clipping, batches of like length."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch

from sentiment_core.models.device import training_device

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
    patience: int = 2
    """Training stops after this many epochs in a row that are no better than the best."""
    seed: int = 0
    rehearse: bool = True
    """Whether a base that already classifies is reminded of what it knew."""


class Row(NamedTuple):
    ids: list[int]
    target: Sequence[float]
    """In the order of the model's outputs."""


class Loop:
    """Trains the model's unfrozen weights. Restored from `state`, it goes on as if unbroken."""

    def __init__(self, model: Any, rows: Sequence[Row], settings: Settings) -> None:
        self._model, self._settings = model.to(training_device()), settings
        self._weights = {name: w for name, w in model.named_parameters() if w.requires_grad}
        matrices = [w for w in self._weights.values() if w.ndim > 1]
        others = [w for w in self._weights.values() if w.ndim <= 1]
        groups: list[dict[str, Any]] = [{"params": matrices}, {"params": others, "weight_decay": 0}]
        self._optimiser = torch.optim.AdamW(groups, weight_decay=settings.weight_decay, fused=True)
        device = model.device.type
        self._scaler = torch.GradScaler(device, enabled=half_precision(device) == torch.float16)
        chance = random.Random(settings.seed)
        self._batches = [
            batch
            for _ in range(settings.epochs)
            for batch in _batches(rows, settings.batch_size, chance)
        ]
        self.done, self.total = 0, len(self._batches)

    def step(self) -> float:
        """Learns from the next batch, and returns its loss."""
        torch.manual_seed(self._settings.seed * self.total + self.done)
        pace = min((self.done + 1) / (WARM_UP_SHARE * self.total + 1), 1 - self.done / self.total)
        for group in self._optimiser.param_groups:
            group["lr"] = self._settings.learning_rate * pace
        loss = self._backward(self._batches[self.done])
        self._scaler.unscale_(self._optimiser)
        torch.nn.utils.clip_grad_norm_(self._weights.values(), MAX_GRADIENT_NORM)
        self._scaler.step(self._optimiser)
        self._scaler.update()
        self._optimiser.zero_grad()
        self.done += 1
        return loss

    def state(self) -> dict[str, Any]:
        return {
            "done": self.done,
            "weights": {name: weight.detach() for name, weight in self._weights.items()},
            "optimiser": self._optimiser.state_dict(),
            "scaler": self._scaler.state_dict(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.done = state["done"]
        self._model.load_state_dict(state["weights"], strict=False)
        self._optimiser.load_state_dict(state["optimiser"])
        if state["scaler"]:
            self._scaler.load_state_dict(state["scaler"])

    def _backward(self, batch: list[Row]) -> float:
        self._model.train()
        at_once = max(1, TOKENS_AT_ONCE // max(len(row.ids) for row in batch))
        total = 0.0
        for start in range(0, len(batch), at_once):
            part = batch[start : start + at_once]
            targets = torch.tensor([row.target for row in part], device=self._model.device)
            logits = _padded_logits(self._model, [row.ids for row in part])
            loss = torch.nn.functional.cross_entropy(logits, targets, reduction="sum") / len(batch)
            self._scaler.scale(loss).backward()
            total += loss.item()
        return total


def _batches(rows: Sequence[Row], size: int, chance: random.Random) -> list[list[Row]]:
    """Sorting by length leaves almost no padding, which is most of the cost of plain batches."""
    ordered = sorted(rows, key=lambda row: len(row.ids) * chance.uniform(0.95, 1.05))
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    chance.shuffle(batches)
    return batches


@torch.no_grad()
def outputs(model: Any, sequences: Sequence[list[int]]) -> torch.Tensor:
    """The probability of each of the model's outputs, for each sequence."""
    model.eval()
    order = torch.tensor([len(sequence) for sequence in sequences]).argsort(stable=True)
    parts = [_padded_logits(model, [sequences[at] for at in part]) for part in order.split(16)]
    return torch.cat(parts).cpu().softmax(1)[order.argsort()]


def _padded_logits(model: Any, sequences: Sequence[list[int]]) -> torch.Tensor:
    width = max(map(len, sequences))
    padding = model.config.pad_token_id or 0
    ids = [sequence + [padding] * (width - len(sequence)) for sequence in sequences]
    mask = [[1] * len(sequence) + [0] * (width - len(sequence)) for sequence in sequences]
    device = model.device
    half = half_precision(device.type)
    with torch.autocast(device.type, half, enabled=half is not None):
        output = model(
            input_ids=torch.tensor(ids, device=device),
            attention_mask=torch.tensor(mask, device=device),
        )
    logits: torch.Tensor = output.logits.float()
    return logits


def half_precision(device: str) -> torch.dtype | None:
    """The 16-bit type that this hardware computes in natively, which is several times as fast."""
    if device == "cuda":
        is_recent = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if is_recent else torch.float16
    if device == "mps":
        return torch.bfloat16 if torch.backends.mps.is_macos_or_newer(14, 0) else None
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else None
