"""The two ways to run a network: our ONNX graph on the CPU, and PyTorch for everything else.

In neither does `logits` let a sequence's result depend on the sequences run with it.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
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
    """Positions of sequences that are equally long, in even batches of about `tokens`."""
    by_length = defaultdict(list)
    for at, length in enumerate(lengths):
        by_length[length].append(at)
    for length, positions in by_length.items():
        count = min(max(1, len(positions) * length // tokens), len(positions))
        yield from (positions[start::count] for start in range(count))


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
    def __init__(self, model: Any, device: str, separator: int | None = None) -> None:
        self._model, self._separator = model.to(device), separator
        self._lock = threading.Lock()

    def logits(self, sequences: Sequence[list[int]]) -> list[Floats]:
        """One at a time, as rounding follows a batch's shape."""
        return [self.padded_logits([sequence])[0] for sequence in sequences]

    def padded_logits(self, sequences: Sequence[list[int]]) -> list[Floats]:
        output = self._run(sequences)
        if "logits" in output:
            return list(output.logits.float().cpu().numpy())
        ends = np.stack([output.start_logits.float().cpu(), output.end_logits.float().cpu()], -1)
        return [row[: len(sequence)] for row, sequence in zip(ends, sequences, strict=True)]

    def attention(self, sequence: list[int]) -> Floats:
        layers = getattr(self._run([sequence], output_attentions=True), "attentions", None)
        if not layers:
            return np.ones((1, 1, len(sequence)))
        return np.stack([layer[0].float().mean(1).cpu().numpy() for layer in layers], axis=1)

    def _run(self, rows: Sequence[list[int]], **options: Any) -> Any:
        import torch

        lengths = np.array([len(row) for row in rows])
        is_real = np.arange(lengths.max()) < lengths[:, None]
        padded = np.full(is_real.shape, self._model.config.pad_token_id or 0, np.int64)
        padded[is_real] = np.fromiter(chain.from_iterable(rows), np.int64)
        ids = torch.from_numpy(padded).to(self._model.device)
        if not is_real.all():
            options["attention_mask"] = torch.from_numpy(is_real).to(ids.device).long()
        if self._separator is not None:
            is_separator = (ids == self._separator).long()
            options["token_type_ids"] = (is_separator.cumsum(1) - is_separator).clamp(max=1)
        # PyTorch spreads one call over every core itself.
        with self._lock, torch.inference_mode():
            return self._model(ids, **options)
