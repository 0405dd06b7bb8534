"""The few messages of ONNX's file format that our graph needs, with `onnx.proto`'s field numbers.

The `onnx` package takes a second to import, which is longer than all the rest of loading `compact`.
"""

import struct
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7, "float16": 10}
RUNTIME = "com.microsoft"
"""The domain of ONNX Runtime's own operators."""
_IR_VERSION = 10
_OPSETS = {"": 21, RUNTIME: 1}

Attribute = int | float | list[int]


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _field(number: int, *values: int | float | str | bytes) -> bytes:
    parts: list[bytes] = []
    for value in values:
        if isinstance(value, int):
            parts += _varint(number << 3), _varint(value % 2**64)
        elif isinstance(value, float):
            parts += _varint(number << 3 | 5), struct.pack("<f", value)
        else:
            data = value.encode() if isinstance(value, str) else value
            parts += _varint(number << 3 | 2), _varint(len(data)), data
    return b"".join(parts)


def _attribute(name: str, value: Attribute) -> bytes:
    if isinstance(value, list):
        return _field(1, name) + _field(8, *value) + _field(20, 7)
    field, kind = (2, 1) if isinstance(value, float) else (3, 2)
    return _field(1, name) + _field(field, value) + _field(20, kind)


def node(
    kind: str, inputs: Sequence[str], output: str, domain: str, attributes: Mapping[str, Attribute]
) -> bytes:
    settings = _field(5, *(_attribute(*each) for each in attributes.items()))
    return _field(1, *inputs) + _field(2, output) + _field(4, kind) + settings + _field(7, domain)


def tensor(name: str, array: NDArray[Any], stored: tuple[str, int] | None = None) -> bytes:
    """`stored` is the file and the offset of its numbers, if they are kept outside the graph."""
    head = _field(1, *array.shape) + _field(2, TYPES[array.dtype.name]) + _field(8, name)
    if not stored:
        return head + _field(9, array.tobytes())
    place = {"location": stored[0], "offset": str(stored[1]), "length": str(array.nbytes)}
    entries = (_field(1, key) + _field(2, value) for key, value in place.items())
    return head + _field(13, *entries) + _field(14, 1)


def _port(name: str, dtype: str) -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, TYPES[dtype])))


def model(
    nodes: Iterable[bytes], tensors: Iterable[bytes], inputs: Iterable[str], outputs: Iterable[str]
) -> bytes:
    """Its inputs are whole numbers and its outputs floats, of any shape."""
    graph = [
        _field(1, *nodes),
        _field(2, "classifier"),
        _field(5, *tensors),
        _field(11, *(_port(name, "int64") for name in inputs)),
        _field(12, *(_port(name, "float32") for name in outputs)),
    ]
    opsets = (_field(1, domain) + _field(2, version) for domain, version in _OPSETS.items())
    return _field(1, _IR_VERSION) + _field(8, *opsets) + _field(7, b"".join(graph))
