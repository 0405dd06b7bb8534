"""The two ways to run a network: our ONNX graph on the CPU, and PyTorch for everything else.

In neither does `logits` let a sequence's result depend on the sequences run with it.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from sentiment_core.models.threads import on_all_cores

Floats = NDArray[np.floating[Any]]
Batch = dict[int, list[int]]
"""Sequences, by their place among all that were given."""


class Runner(Protocol):
    def logits(self, sequences: Sequence[list[int]]) -> list[Floats]:
        """For each, one a label; or for a reader, a start and an end for each token."""

    def attention(self, sequence: list[int]) -> Floats:
        """The mean attention received, by head, layer and token."""


def _batches(sequences: Sequence[list[int]], tokens: int) -> list[Batch]:
    """Of sequences that are equally long, in even batches of about `tokens`."""
    by_length = defaultdict(list)
    for at, sequence in enumerate(sequences):
        by_length[len(sequence)].append((at, sequence))
    batches = []
    # The longest first, so that the cores finish together.
    for length, alike in sorted(by_length.items(), reverse=True):
        count = min(max(1, len(alike) * length // tokens), len(alike))
        batches += [dict(alike[start::count]) for start in range(count)]
    return batches


def _in_order(batches: list[Batch], results: Iterable[Floats]) -> list[Floats]:
    rows = dict(zip(chain(*batches), chain(*results), strict=True))
    return [rows[at] for at in range(len(rows))]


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
        batches = _batches(sequences, self._batch_tokens)
        results = on_all_cores(lambda batch: self._run(["logits"], batch), batches)
        return _in_order(batches, (logits for [logits] in results))

    def attention(self, sequence: list[int]) -> Floats:
        [[attention]] = self._run(["attention"], {0: sequence})
        return np.asarray(attention)

    def outputs(self, names: list[str], sequences: Sequence[list[int]]) -> list[list[Floats]]:
        """For each of the graph's named outputs, its value for each sequence. On one core."""
        batches = _batches(sequences, self._batch_tokens)
        results = [self._run(names, batch) for batch in batches]
        return [_in_order(batches, output) for output in zip(*results, strict=True)]

    def _run(self, names: list[str], batch: Batch) -> list[Floats]:
        ids = np.array(list(batch.values()), np.int64)
        explained = np.array([len(ids) if "attention" in names else 0])
        return list(self._session.run(names, {"ids": ids, "explained": explained}))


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
