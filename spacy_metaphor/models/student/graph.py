"""Writing a student as an int8 ONNX graph, in ONNX Runtime's fused operators.

Tracing the torch module and fusing afterwards fails silently and renames the weights. Written out
here, the graph is always fused, and its tensors keep their torch names, so they can be read back.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from ...features.usages import Vectors

Weights = dict[str, NDArray[Any]]
Ranges = Mapping[str, Sequence[float]]

NETWORK = "transformer.network."
# An int8 matrix `name` has its float scales under `name + SCALE`.
SCALE = ".scale"
# The fused attention operator takes these three layers as one, named "qkv".
QKV = ("query", "key", "value")
WORD_EMBEDDINGS = f"{NETWORK}embeddings.word_embeddings.weight"

_FUSED = "com.microsoft"
# On x86 processors without VNNI, int8 products overflow unless the weights keep to seven bits.
_LARGEST_WEIGHT = 64


def write_graph(
    weights: Weights, config: Mapping[str, Any], first_position: int, ranges: Ranges
) -> onnx.ModelProto:
    """From windows' piece ids, shaped (windows, n), to each piece's linear outputs and vector.

    ranges: the least and most that each linear layer reads. With none, each call finds its own, so
    windows that shared a call would move each other's scores.
    """
    graph = _Graph(weights, config, ranges)
    hidden = graph.embed("pieces", first_position)
    for number in range(config["num_hidden_layers"]):
        hidden = graph.layer(hidden, f"{NETWORK}encoder.layer.{number}")
    head = graph.node("Transpose", graph.tensor("head.weight"))
    outputs = graph.node("Add", graph.node("MatMul", hidden, head), graph.tensor("head.bias"))
    outputs = graph.node("Concat", outputs, hidden, axis=2)
    return helper.make_model(
        helper.make_graph(
            graph.nodes,
            "student",
            [helper.make_tensor_value_info("pieces", TensorProto.INT64, ["windows", "n"])],
            [helper.make_tensor_value_info(outputs, TensorProto.FLOAT, ["windows", "n", None])],
            graph.tensors,
        ),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )


class _Graph:
    def __init__(self, weights: Weights, config: Mapping[str, Any], ranges: Ranges) -> None:
        self.weights, self.ranges = weights, ranges
        self.head_size = config["hidden_size"] // config["num_attention_heads"]
        self.epsilon = config["layer_norm_eps"]
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def tensor(self, name: str, value: NDArray[Any] | None = None) -> str:
        value = self.weights[name] if value is None else value
        self.tensors.append(numpy_helper.from_array(value, name))
        return name

    def int8_layer(self, path: str, *parts: str) -> tuple[str, str, str]:
        """The weight, scales and bias of a linear layer, or of several side by side."""
        weight, bias = (
            np.concatenate([self.weights[f"{part}.{kind}"] for part in parts or [path]])
            for kind in ("weight", "bias")
        )
        values, scales = Vectors.pack(weight, _LARGEST_WEIGHT)
        return (
            self.tensor(f"{path}.weight", values.T),
            self.tensor(f"{path}.weight{SCALE}", scales[:, 0]),
            self.tensor(f"{path}.bias", bias),
        )

    def embed(self, pieces: str, first_position: int) -> str:
        values, scales = Vectors.pack(self.weights[WORD_EMBEDDINGS])
        words = self.node("Gather", self.tensor(WORD_EMBEDDINGS, values), pieces)
        words = self.node(
            "Mul",
            self.node("Cast", words, to=TensorProto.FLOAT),
            self.node("Gather", self.tensor(WORD_EMBEDDINGS + SCALE, scales), pieces),
        )
        path = f"{NETWORK}embeddings"
        start = self.tensor("first_position", np.array([first_position], dtype=np.int64))
        end = self.node("Add", start, self.node("Shape", pieces, start=1))
        places = self.node("Slice", self.tensor(f"{path}.position_embeddings.weight"), start, end)
        types = self.tensor(f"{path}.token_type_embeddings.weight")
        first_type = self.node("Gather", types, self.tensor("first_type", np.zeros(1, np.int64)))
        return self.add_and_norm(words, self.node("Add", places, first_type), path)

    def layer(self, hidden: str, path: str) -> str:
        attended = self.attention(hidden, f"{path}.attention.self")
        attended = self.linear(attended, f"{path}.attention.output.dense")
        hidden = self.add_and_norm(hidden, attended, f"{path}.attention.output")
        wide = self.linear(hidden, f"{path}.intermediate.dense")
        # GELU's tanh form, which is nearer the exact one than int8 can tell.
        wide = self.node("FastGelu", wide, domain=_FUSED)
        narrow = self.linear(wide, f"{path}.output.dense")
        return self.add_and_norm(hidden, narrow, f"{path}.output")

    def attention(self, hidden: str, path: str) -> str:
        weight, scales, bias = self.int8_layer(f"{path}.qkv", *(f"{path}.{part}" for part in QKV))
        values, scale, zero = self.int8_input(hidden, f"{path}.query")
        heads = len(self.weights[f"{path}.query.bias"]) // self.head_size
        inputs = (values, weight, bias, scale, scales, "", zero)
        return self.node("QAttention", *inputs, num_heads=heads, domain=_FUSED)

    def linear(self, hidden: str, path: str) -> str:
        weight, scales, bias = self.int8_layer(path)
        values, scale, zero = self.int8_input(hidden, path)
        inputs = (values, weight, scale, scales, zero, "", bias)
        return self.node("MatMulIntegerToFloat", *inputs, domain=_FUSED)

    def int8_input(self, hidden: str, path: str) -> tuple[str, str, str]:
        """What a linear layer reads, as bytes with their scale and zero."""
        values, scale, zero = (f"{path}.input_{part}" for part in ("values", "scale", "zero"))
        if self.ranges:
            least, most = min(self.ranges[path][0], 0), max(self.ranges[path][1], 1e-6)
            step = (most - least) / 255
            self.tensor(scale, np.array(step, dtype=np.float32))
            self.tensor(zero, np.array(round(-least / step), dtype=np.uint8))
            node = helper.make_node("QuantizeLinear", [hidden, scale, zero], [values])
        else:
            node = helper.make_node("DynamicQuantizeLinear", [hidden], [values, scale, zero])
        self.nodes.append(node)
        return values, scale, zero

    def add_and_norm(self, first: str, second: str, path: str) -> str:
        gain, bias = (self.tensor(f"{path}.LayerNorm.{kind}") for kind in ("weight", "bias"))
        total = self.node("Add", first, second)
        return self.node("LayerNormalization", total, gain, bias, epsilon=self.epsilon)
