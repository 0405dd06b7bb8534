"""Writes a BERT or RoBERTa classifier or reader as an ONNX graph, straight from its weights.

It differs from an exported graph in three ways. A classifier's last layer computes only the first
token, which is all that it reads. Activations are quantised token by token, not batch by
batch, so a score is the same to the last bit whatever is beside it. And there is no mask, because
a batch holds sequences of one length.

Its inputs are `ids`, and `explained`: for how many of the sequences to give `attention`.
"""

import re
from collections.abc import Mapping
from typing import Any, BinaryIO, Literal

import numpy as np
from numpy.typing import NDArray

from sentiment_core.models import onnx_file
from sentiment_core.models.calibration import Channels
from sentiment_core.models.checkpoint import SHIFTED_POSITIONS
from sentiment_core.models.onnx_file import RUNTIME, TYPES

Precision = Literal["int8", "fp32"]
Array = NDArray[Any]

# Without VNNI, x86 adds pairs of products in 16 bits, which full 8-bit weights would overflow.
WEIGHT_RANGE = 64
WEIGHTS_FILE = "weights"
_ALIGNMENT = 65536
_ENCODER = re.compile(r"^(bert|roberta)\.")
_TINY = np.float32(1e-12)


class Graph:
    """`file` is the result. Matrices go to `spill`, an open WEIGHTS_FILE, if there is one."""

    def __init__(
        self,
        config: Mapping[str, Any],
        weights: Mapping[str, Array],
        precision: Precision,
        spill: BinaryIO | None = None,
        channels: Mapping[str, Channels] | None = None,
        separator: int | None = None,
    ) -> None:
        self._config, self._precision, self._spill = config, precision, spill
        self._weights = {_ENCODER.sub("", name): weight for name, weight in weights.items()}
        self._channels = {_ENCODER.sub("", name): seen for name, seen in (channels or {}).items()}
        self._nodes: list[bytes] = []
        self._constants: list[bytes] = []
        layers, hidden, attentions = config["num_hidden_layers"], self._embed(separator), []
        is_reader = "qa_outputs.weight" in weights
        has_heads = "heads.token.weight" in weights
        for layer in range(layers):
            is_cut = layer == layers - 1 and not is_reader and not has_heads
            hidden, attention = self._layer(hidden, f"encoder.layer.{layer}", is_cut)
            attentions.append(attention)
        outputs = {
            "logits": self._spans(hidden) if is_reader else self._classify(hidden),
            "attention": self._op("Concat", *attentions, axis=2),
        } | (self._further_heads(hidden) if has_heads else {})
        self._nodes += [
            onnx_file.node("Identity", [value], name, "", {}) for name, value in outputs.items()
        ]
        self.file = onnx_file.model(self._nodes, self._constants, ["ids", "explained"], outputs)

    def _op(
        self, kind: str, *inputs: str | Array | np.generic, domain: str = "", **attributes: Any
    ) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{kind}_{len(self._nodes)}"
        self._nodes.append(onnx_file.node(kind, names, output, domain, attributes))
        return output

    def _constant(self, value: Array | np.generic) -> str:
        array, name, stored = np.asarray(value), f"constant_{len(self._constants)}", None
        if self._spill and array.ndim > 1:
            stored = WEIGHTS_FILE, self._spill.tell()
            self._spill.write(np.ascontiguousarray(array).data)
            self._spill.write(bytes(-self._spill.tell() % _ALIGNMENT))
        self._constants.append(onnx_file.tensor(name, array, stored))
        return name

    def _weight(self, name: str) -> Array:
        return self._weights[name].astype(np.float32, copy=False)

    def _embed(self, separator: int | None) -> str:
        shifted = self._config["model_type"] in SHIFTED_POSITIONS
        first = self._config["pad_token_id"] + 1 if shifted else 0
        places = self._weight("embeddings.position_embeddings.weight")[first:]
        segments = self._weight("embeddings.token_type_embeddings.weight")
        places = places + segments[0]
        length = self._op("Shape", "ids", start=1)
        # The table stays in the precision it was stored in; only the rows in use are widened.
        words = self._op("Gather", self._weights["embeddings.word_embeddings.weight"], "ids")
        words = self._op("Cast", words, to=TYPES["float32"])
        if separator is not None:
            marks = self._op("Cast", self._op("Equal", "ids", _ints(separator)), to=TYPES["int64"])
            segment = self._op("Sign", self._op("CumSum", marks, np.int64(1), exclusive=1))
            words = self._op("Add", words, self._op("Gather", segments - segments[0], segment))
        return self._add_and_norm(words, self._op("Slice", places, _ints(0), length), "embeddings")

    def _add_and_norm(self, value: str, residual: str, name: str) -> str:
        scale, shift = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        total = self._op("Add", value, residual)
        return self._op(
            "LayerNormalization", total, scale, shift, epsilon=float(self._config["layer_norm_eps"])
        )

    def _dense(self, value: str, *names: str, gelu: str = "") -> list[str]:
        """The outputs of the named linear layers, which all read `value`. One can end in GELU."""
        outputs = []
        for name, (product, bias) in zip(names, self._products(value, names), strict=True):
            if name == gelu:
                outputs.append(self._op("BiasGelu", product, bias, domain=RUNTIME))
            elif name.endswith(".key"):
                # The keys' bias adds the same to all of a query's scores, which softmax ignores.
                outputs.append(product)
            else:
                outputs.append(self._op("Add", product, bias))
        return outputs

    def _products(self, value: str, names: tuple[str, ...]) -> list[tuple[str, Array]]:
        """Each with the bias that it still lacks."""
        layers = [(self._weight(f"{name}.weight"), self._weight(f"{name}.bias")) for name in names]
        if self._precision == "fp32":
            return [(self._op("MatMul", value, w.T), bias) for w, bias in layers]
        if seen := self._channels.get(names[0]):
            value = self._op("Mul", self._op("Sub", value, seen.centre), 1 / seen.spread)
            layers = [(w * seen.spread, bias + w @ seen.centre) for w, bias in layers]
        peak = self._op("ReduceMax", self._op("Abs", value), _ints(-1))
        step, zero = self._op("Div", peak, np.float32(127)), np.uint8(128)
        zeros = self._op("Expand", zero, self._op("Shape", step))
        width = layers[0][0].shape[1]
        value = self._op("QuantizeLinear", value, step, zeros, axis=2, block_size=width)
        outputs = []
        for weight, bias in layers:
            scales = np.maximum(np.abs(weight).max(1), _TINY) / WEIGHT_RANGE
            whole = np.rint(weight / scales[:, None]).astype(np.int8).T
            product = self._op(
                "MatMulIntegerToFloat", value, whole, np.float32(1), scales, zero, domain=RUNTIME
            )
            outputs.append((self._op("Mul", product, step), bias))
        return outputs

    def _layer(self, hidden: str, name: str, is_cut: bool) -> tuple[str, str]:
        """The layer's output, and the mean attention that each token received from each head."""
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        if is_cut:
            key, value = self._dense(hidden, *parts[1:])
            hidden = self._first(hidden)
            [query] = self._dense(hidden, parts[0])
        else:
            query, key, value = self._dense(hidden, *parts)
        heads = self._config["num_attention_heads"]
        mixed = self._op("MultiHeadAttention", query, key, value, num_heads=heads, domain=RUNTIME)
        [mixed] = self._dense(mixed, f"{name}.attention.output.dense")
        hidden = self._add_and_norm(mixed, hidden, f"{name}.attention.output")
        widening = f"{name}.intermediate.dense"
        [wide] = self._dense(hidden, widening, gelu=widening)
        [narrow] = self._dense(wide, f"{name}.output.dense")
        return self._add_and_norm(narrow, hidden, f"{name}.output"), self._received(query, key)

    def _received(self, query: str, key: str) -> str:
        """The fused operator keeps its attention to itself, so this works it out again."""
        heads = self._config["num_attention_heads"]
        width = self._config["hidden_size"] // heads

        def by_head(part: str, order: list[int]) -> str:
            wanted = self._op("Slice", part, _ints(0), "explained")
            split = self._op("Reshape", wanted, _ints(0, 0, heads, width))
            return self._op("Transpose", split, perm=order)

        scores = self._op("MatMul", by_head(query, [0, 2, 1, 3]), by_head(key, [0, 2, 3, 1]))
        attention = self._op("Softmax", self._op("Mul", scores, np.float32(width**-0.5)))
        return self._op("ReduceMean", attention, _ints(2))

    def _classify(self, hidden: str) -> str:
        pooler, head = "classifier.dense", "classifier.out_proj"
        if self._config["model_type"] == "bert":
            pooler, head = "pooler.dense", "classifier"
        return self._head(self._op("Tanh", *self._dense(self._first(hidden), pooler)), head)

    def _first(self, hidden: str) -> str:
        return self._op("Slice", hidden, _ints(0), _ints(1), _ints(1))

    def _further_heads(self, hidden: str) -> dict[str, str]:
        """`compact`'s own, as `recipes.compact.network` trains them."""
        token, classes = self._dense(hidden, "heads.token", "heads.classes", gelu="heads.token")
        [tags] = self._dense(token, "heads.tags")
        strongest = self._op("ReduceMax", token, _ints(1))
        whole = self._op("Concat", self._first(token), strongest, axis=2)
        return {"tags": tags, "classes": classes, "comment": self._head(whole, "heads.comment")}

    def _spans(self, hidden: str) -> str:
        return self._head(self._op("Unsqueeze", hidden, _ints(2)), "qa_outputs")

    def _head(self, value: str, head: str) -> str:
        # A matrix product would add in an order that depends on the batch's size.
        terms = self._op("Mul", value, self._weight(f"{head}.weight"))
        logits = self._op("ReduceSum", terms, _ints(-1), keepdims=0)
        return self._op("Add", logits, self._weight(f"{head}.bias"))


def _ints(*values: int) -> Array:
    return np.array(values, np.int64)
