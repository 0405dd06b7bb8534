"""A network in PyTorch on a GPU: half precision, and large padded batches of like length."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from sentiment_core.models.checkpoint import Checkpoint
from sentiment_core.models.device import note_gpu_failure
from sentiment_core.models.runners import Floats, TorchRunner

Result = TypeVar("Result")

BATCH_TOKENS = 32_768


class GpuRunner:
    """Out of memory, it halves its batches. Past that, or on another fault, the CPU takes over."""

    def __init__(self, checkpoint: Checkpoint, device: str) -> None:
        self._checkpoint, self._lock = checkpoint, threading.Lock()
        model = checkpoint.load_trained()
        self.batch_tokens = 1 if model.config.pad_token_id is None else BATCH_TOKENS
        self.is_on_gpu = True
        try:
            # Other architectures are known to overflow in half precision.
            model = model.half() if checkpoint.has_standard_layers else model
            self._runner = TorchRunner(model, device, checkpoint.separator)
        except RuntimeError as error:
            self._leave_gpu(error)

    def logits(self, sequences: Sequence[list[int]]) -> list[Floats]:
        left = sorted(range(len(sequences)), key=lambda at: len(sequences[at]))

        def longest() -> list[Floats]:
            rows = max(1, self.batch_tokens // len(sequences[left[-1]]))
            logits = self._runner.padded_logits([sequences[at] for at in left[-rows:]])
            if self.is_on_gpu and not np.isfinite(np.concatenate(logits)).all():
                raise RuntimeError("half precision overflowed")
            return logits

        found: dict[int, Floats] = {}
        while left:
            batch = self._surviving(longest, len(sequences[left[-1]]))
            found.update(zip(left[-len(batch) :], batch, strict=True))
            del left[-len(batch) :]
        return [found[at] for at in range(len(sequences))]

    def attention(self, sequence: list[int]) -> Floats:
        return self._surviving(lambda: self._runner.attention(sequence), BATCH_TOKENS)

    def _surviving(self, work: Callable[[], Result], least_tokens: int) -> Result:
        import torch

        with self._lock:
            while self.is_on_gpu:
                try:
                    return work()
                except RuntimeError as error:
                    is_full = isinstance(error, torch.OutOfMemoryError)
                    if is_full and self.batch_tokens > least_tokens:
                        self.batch_tokens //= 2
                    else:
                        self._leave_gpu(error)
            return work()

    def _leave_gpu(self, error: RuntimeError) -> None:
        note_gpu_failure(error)
        # Not int8, which is another version of the model: a workspace would be scored again.
        model = self._checkpoint.load_trained()
        self._runner = TorchRunner(model, "cpu", self._checkpoint.separator)
        self.is_on_gpu, self.batch_tokens = False, 1
