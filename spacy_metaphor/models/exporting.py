"""A head's torch module as an ONNX graph, so that each head is written once."""

import io
import warnings
from collections.abc import Mapping
from typing import Any

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from ..features.usages import Vectors
from ..schema import REACH
from .gcn import GCNHead
from .meanings import MeaningHead
from .misnet import MisNetHead
from .student.graph import SCALE

# A matrix with more values is stored in int8. ONNX Runtime turns it back into floats on loading.
_LARGE = 20_000


def export_misnet(head: MisNetHead, width: int) -> bytes:
    """Its POS term is left at 0: the table of usages holds that."""
    inputs = {name: torch.zeros(3, width) for name in ("h_t", "h_c", "h_b")}
    return _export(head, inputs, {name: [0] for name in inputs}, fold=True)


def export_gcn(head: GCNHead) -> bytes:
    inputs = {
        "x": torch.zeros(3, 5, head.blueprint["width"]),
        "adjacency": torch.ones(len(head.branches), 3, 5, 5, dtype=torch.bool),
    }
    return _export(_OneGroup(head), inputs, {"x": [0, 1], "adjacency": [1, 2, 3]})


def export_meanings(head: MeaningHead, width: int) -> bytes:
    """Its weights keep their names, so that fine-tuning can read them back."""
    offsets = 2 * REACH + 1
    shapes = {
        "entries": (5, 3),
        "votes": (3, 2),
        "candidates": (3, offsets),
        "places": (3, offsets),
    }
    inputs = {"vectors": torch.zeros(5, width)}
    inputs |= {name: torch.ones(shape, dtype=torch.int64) for name, shape in shapes.items()}
    return _export(head, inputs, {name: [0] for name in inputs})


class _OneGroup(nn.Module):
    def __init__(self, head: GCNHead) -> None:
        super().__init__()
        self.head = head

    def forward(self, x: Tensor, adjacency: Tensor) -> Tensor:
        return self.head.score(x, adjacency)


def _export(
    module: nn.Module, inputs: Mapping[str, Tensor], free_axes: Any, fold: bool = False
) -> bytes:
    file: Any = io.BytesIO()
    device = next(module.parameters()).device
    # The newer exporter needs another package, and takes many seconds for each head.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            tuple(each.to(device) for each in inputs.values()),
            file,
            input_names=list(inputs),
            dynamic_axes=free_axes,
            do_constant_folding=fold,
            keep_initializers_as_inputs=True,
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load_from_string(file.getvalue())
    # Listing the weights as inputs kept equal ones from being merged.
    del model.graph.input[:]
    given = onnx.load_from_string(file.getvalue()).graph.input
    model.graph.input.extend(each for each in given if each.name in inputs)
    _shrink(model.graph)
    return model.SerializeToString()


def _shrink(graph: onnx.GraphProto) -> None:
    for tensor in list(graph.initializer):
        name, value = tensor.name, numpy_helper.to_array(tensor)
        if value.size > _LARGE and value.ndim > 1:
            values, scales = Vectors.pack(value)
            tensor.CopyFrom(numpy_helper.from_array(values, name))
            graph.initializer.append(numpy_helper.from_array(scales, name + SCALE))
            for node in graph.node:
                node.input[:] = [f"{name}.float" if each == name else each for each in node.input]
            cast = helper.make_node("Cast", [name], [f"{name}.cast"], to=TensorProto.FLOAT)
            scale = helper.make_node("Mul", [f"{name}.cast", name + SCALE], [f"{name}.float"])
            graph.node.insert(0, scale)
            graph.node.insert(0, cast)
