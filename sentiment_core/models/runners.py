"""The two ways to run a network: our ONNX graph on the CPU, and PyTorch for everything else.

Neither lets a sequence's result depend on the sequences run with it.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]


class Runner(Protocol):
    def logits(self, sequences: Sequence[list[int]]) -> list[Floats]:
        """For each, one a label; or for a reader, a start and an end for each token."""

    def attention(self, sequence: list[int]) -> Floats:
        """The mean attention received, by head, layer and token."""


def _batches(lengths: Sequence[int], tokens: int) -> Iterator[list[int]]:
    """Positions of sequences that are equally long, at most `tokens` in all to a batch."""
    by_length = defaultdict(list)
    for at, length in enumerate(lengths):
        by_length[length].append(at)
    for length, positions in by_length.items():
        rows = max(1, tokens // length)
        for start in range(0, len(positions), rows):
            yield positions[start : start + rows]


def softmax(logits: Floats | Sequence[Floats]) -> Floats:
    weights = np.exp(np.asarray(logits, np.float64) - np.max(logits, -1, keepdims=True))
    return np.asarray(weights / weights.sum(-1, keepdims=True))


class OnnxRunner:
    # Enough to pay for reading the weights, and few enough for the activations to stay in cache.
    BATCH_TOKENS = 256

    def __init__(self, graph: Path | bytes, batch_tokens: int = BATCH_TOKENS) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # One thread a call and one call a core beats splitting each small product between cores.
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._batch_tokens = batch_tokens

    def logits(self, sequences: Sequence[list[int]]) -> list[Floats]:
        return self.outputs(["logits"], sequences)[0]

    def attention(self, sequence: list[int]) -> Floats:
        return self.outputs(["attention"], [sequence])[0][0]

    def outputs(self, names: list[str], sequences: Sequence[list[int]]) -> list[list[Floats]]:
        """For each of the graph's named outputs, its value for each sequence."""
        found: list[dict[int, Floats]] = [{} for _ in names]
        for batch in _batches([len(ids) for ids in sequences], self._batch_tokens):
            ids = np.array([sequences[at] for at in batch], np.int64)
            given = {"ids": ids, "explained": np.array([len(ids) * ("attention" in names)])}
            for each, values in zip(found, self._session.run(names, given), strict=True):
                each.update(zip(batch, values, strict=True))
        return [[each[at] for at in range(len(sequences))] for each in found]


class TorchRunner:
    """Rounding follows a batch's shape, so on a GPU each batch is filled up to its full size."""

    def __init__(self, model: Any, device: str, separator: int | None = None) -> None:
        self._model, self._separator = model.to(device), separator
        self._lock = threading.Lock()
        self._batch_tokens = 1 if device == "cpu" or model.config.pad_token_id is None else 512

    def logits(self, sequences: Sequence[list[int]]) -> list[Floats]:
        found: dict[int, Floats] = {}
        for batch in _batches([len(ids) for ids in sequences], self._batch_tokens):
            rows = [sequences[at] for at in batch]
            rows += rows[:1] * (self._batch_tokens // len(rows[0]) - len(rows))
            output = self._run(rows)
            if "logits" in output:
                logits = output.logits.cpu().numpy()
            else:
                logits = np.stack([output.start_logits.cpu(), output.end_logits.cpu()], -1)
            found.update(zip(batch, logits, strict=False))
        return [found[at] for at in range(len(sequences))]

    def attention(self, sequence: list[int]) -> Floats:
        layers = getattr(self._run([sequence], output_attentions=True), "attentions", None)
        if not layers:
            return np.ones((1, 1, len(sequence)))
        return np.stack([layer[0].mean(1).cpu().numpy() for layer in layers], axis=1)

    def _run(self, rows: list[list[int]], **options: Any) -> Any:
        import torch

        ids = torch.tensor(rows, device=self._model.device)
        if self._separator is not None:
            is_separator = (ids == self._separator).long()
            options["token_type_ids"] = (is_separator.cumsum(1) - is_separator).clamp(max=1)
        # PyTorch spreads one call over every core itself.
        with self._lock, torch.inference_mode():
            return self._model(ids, **options)
