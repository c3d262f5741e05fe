"""Just enough of ONNX to write a transformer down, with its weights in eight bits."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike, DTypeLike, NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = NDArray[np.float32]

RUNTIME_OPS = "com.microsoft"
TINY = np.float32(1e-12)


class Graph:
    """Each method adds nodes and returns the name of their result."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: str | ArrayLike, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        result = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [result], **attributes))
        return result

    def constant(self, value: ArrayLike) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def look_up(self, table: Weights, rows: str) -> str:
        values, scales = _quantise(table, largest=127)
        found = self.op("Cast", self.op("Gather", values, rows), to=TensorProto.FLOAT)
        return self.op("Mul", found, self.op("Gather", scales, rows))

    def linear(self, rows: str, weight: Weights, bias: Weights) -> str:
        """Each token is scaled by itself, or one token's outliers would blur all the others."""
        # Seven bits, since eight overflow on processors without VNNI.
        values, scales = _quantise(weight, largest=63)
        peaks = self.op("Add", self.op("ReduceMax", self.op("Abs", rows), [1]), TINY)
        scaled = self.op("Div", rows, peaks)
        product = self.op(
            "DynamicQuantizeMatMul", scaled, values.T, scales[:, 0], domain=RUNTIME_OPS
        )
        return self.op("Add", self.op("Mul", product, peaks), bias)

    def finish(self, inputs: Mapping[str, DTypeLike], outputs: Sequence[str]) -> bytes:
        """A model whose inputs may have any shape."""
        graph = helper.make_graph(
            self._nodes,
            "transformer",
            [
                helper.make_tensor_value_info(
                    name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), None
                )
                for name, kind in inputs.items()
            ],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self._constants,
        )
        versions = [helper.make_opsetid("", 20), helper.make_opsetid(RUNTIME_OPS, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=9)
        return bytes(model.SerializeToString())


def _quantise(weights: Weights, *, largest: int) -> tuple[NDArray[np.int8], Weights]:
    scales = np.maximum(np.abs(weights).max(axis=-1, keepdims=True), TINY) / np.float32(largest)
    return np.rint(weights / scales).astype(np.int8), scales
