"""Writes a BERT or RoBERTa classifier or reader as an ONNX graph, straight from its weights.

It differs from an exported graph in three ways. A classifier's last layer computes only the first
token, which is all that it reads. Activations are quantised token by token, not batch by
batch, so a score is the same to the last bit whatever is beside it. And there is no mask, because
a batch holds sequences of one length.
"""

import re
from collections.abc import Mapping
from typing import Any, BinaryIO, Literal

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, NodeProto, TensorProto, helper

from sentiment_core.models.calibration import Channels
from sentiment_core.models.checkpoint import SHIFTED_POSITIONS

Precision = Literal["int8", "fp32"]
Array = NDArray[Any]

# Without VNNI, x86 adds pairs of products in 16 bits, which full 8-bit weights would overflow.
WEIGHT_RANGE = 64
WEIGHTS_FILE = "weights"
_ALIGNMENT = 65536
_ENCODER = re.compile(r"^(bert|roberta)\.")
_TINY = np.float32(1e-12)
_RUNTIME = "com.microsoft"


class Graph:
    """`model` is the result. Matrices go to `spill`, an open WEIGHTS_FILE, if there is one."""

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
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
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
            helper.make_node("Identity", [value], [name]) for name, value in outputs.items()
        ]
        self.model: ModelProto = helper.make_model(
            helper.make_graph(
                self._nodes,
                "classifier",
                [helper.make_tensor_value_info("ids", TensorProto.INT64, ["batch", "length"])],
                [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
                self._constants,
            ),
            ir_version=10,
            opset_imports=[helper.make_opsetid("", 20), helper.make_opsetid(_RUNTIME, 1)],
        )

    def _op(self, kind: str, *inputs: str | Array | np.generic, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value: Array | np.generic) -> str:
        array = np.asarray(value)
        tensor = TensorProto(
            name=f"constant_{len(self._constants)}",
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            dims=array.shape,
        )
        if self._spill and array.ndim > 1:
            place = {"location": WEIGHTS_FILE, "offset": self._spill.tell(), "length": array.nbytes}
            for key, entry in place.items():
                tensor.external_data.add(key=key, value=str(entry))
            tensor.data_location = TensorProto.EXTERNAL
            self._spill.write(np.ascontiguousarray(array).data)
            self._spill.write(bytes(-self._spill.tell() % _ALIGNMENT))
        else:
            tensor.raw_data = array.tobytes()
        self._constants.append(tensor)
        return tensor.name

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
        words = self._op("Cast", words, to=TensorProto.FLOAT)
        if separator is not None:
            marks = self._op(
                "Cast", self._op("Equal", "ids", _ints(separator)), to=TensorProto.INT64
            )
            segment = self._op("Sign", self._op("CumSum", marks, np.int64(1), exclusive=1))
            words = self._op("Add", words, self._op("Gather", segments - segments[0], segment))
        return self._add_and_norm(words, self._op("Slice", places, _ints(0), length), "embeddings")

    def _add_and_norm(self, value: str, residual: str, name: str) -> str:
        scale, shift = (self._weight(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        total = self._op("Add", value, residual)
        return self._op(
            "LayerNormalization", total, scale, shift, epsilon=self._config["layer_norm_eps"]
        )

    def _dense(self, value: str, *names: str) -> list[str]:
        """The outputs of the named linear layers, which all read `value`."""
        layers = [(self._weight(f"{name}.weight"), self._weight(f"{name}.bias")) for name in names]
        if self._precision == "fp32":
            return [self._op("Add", self._op("MatMul", value, w.T), bias) for w, bias in layers]
        if seen := self._channels.get(names[0]):
            value = self._op("Mul", self._op("Sub", value, seen.centre), 1 / seen.spread)
            layers = [(w * seen.spread, bias + w @ seen.centre) for w, bias in layers]
        peak = self._op("Max", self._op("ReduceMax", self._op("Abs", value), _ints(-1)), _TINY)
        step, zero = np.float32(1 / 127), np.uint8(128)
        value = self._op("QuantizeLinear", self._op("Div", value, peak), step, zero)
        outputs = []
        for weight, bias in layers:
            scales = np.maximum(np.abs(weight).max(1), _TINY) / WEIGHT_RANGE
            whole = np.rint(weight.T / scales).astype(np.int8)
            product = self._op(
                "MatMulIntegerToFloat", value, whole, step, scales, zero, domain=_RUNTIME
            )
            outputs.append(self._op("Add", self._op("Mul", product, peak), bias))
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
        query, key, value = (
            self._op(
                "Transpose", self._op("Reshape", part, _ints(0, 0, heads, -1)), perm=[0, 2, 1, 3]
            )
            for part in (query, key, value)
        )
        scale = (self._config["hidden_size"] / heads) ** -0.5
        scores = self._op("FusedMatMul", query, key, transB=1, alpha=scale, domain=_RUNTIME)
        attention = self._op("Softmax", scores)
        mixed = self._op("Transpose", self._op("MatMul", attention, value), perm=[0, 2, 1, 3])
        [mixed] = self._dense(
            self._op("Reshape", mixed, _ints(0, 0, -1)), f"{name}.attention.output.dense"
        )
        hidden = self._add_and_norm(mixed, hidden, f"{name}.attention.output")
        [wide] = self._dense(hidden, f"{name}.intermediate.dense")
        [narrow] = self._dense(self._op("Gelu", wide), f"{name}.output.dense")
        received = self._op("ReduceMean", attention, _ints(2))
        return self._add_and_norm(narrow, hidden, f"{name}.output"), received

    def _classify(self, hidden: str) -> str:
        is_bert = self._config["model_type"] == "bert"
        pooler, head = (
            ("pooler.dense", "classifier")
            if is_bert
            else ("classifier.dense", "classifier.out_proj")
        )
        return self._head(self._op("Tanh", *self._dense(self._first(hidden), pooler)), head)

    def _first(self, hidden: str) -> str:
        return self._op("Slice", hidden, _ints(0), _ints(1), _ints(1))

    def _further_heads(self, hidden: str) -> dict[str, str]:
        """`compact`'s own, as `recipes.compact.network` trains them."""
        token, classes = self._dense(hidden, "heads.token", "heads.classes")
        token = self._op("Gelu", token)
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
