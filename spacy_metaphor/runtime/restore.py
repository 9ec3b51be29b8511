"""From an exported model back to torch: to fine-tune it, or to run it on a GPU."""

import json
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from ..models.shim import Blueprint
from .engine import BUNDLE
from .graph import NETWORK, QKV, SCALE, WORD_EMBEDDINGS, Weights


def find_exported(name: str) -> bytes | None:
    """The file that "bundled" or a path to an .onnx file names. None for any other name."""
    if name == "bundled":
        return BUNDLE.read_bytes()
    return Path(name).read_bytes() if name.endswith(".onnx") else None


def read_student(exported: bytes) -> tuple[Blueprint, dict[str, torch.Tensor]]:
    """What builds the student, and its weights in floats again."""
    model = onnx.load_from_string(exported)
    metadata = {entry.key: entry.value for entry in model.metadata_props}
    tensors = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}

    weights: Weights = {}
    for name, value in tensors.items():
        if name + SCALE in tensors:
            value = value * tensors[name + SCALE]
            value = value if name == WORD_EMBEDDINGS else value.T
        if name.endswith((".qkv.weight", ".qkv.bias")):
            names = [name.replace("qkv", part) for part in QKV]
            weights.update(zip(names, np.split(value, len(QKV)), strict=True))
        elif name.endswith((".weight", ".bias")):
            weights[name] = value

    blueprint = {
        "config": json.dumps(json.loads(metadata["settings"])["config"]),
        "tokenizer": metadata["tokenizer"],
        "shapes": {
            name.removeprefix(NETWORK).removesuffix(".weight"): value.shape
            for name, value in weights.items()
            if name.startswith(f"{NETWORK}encoder") and value.ndim == 2
        },
    }
    return blueprint, {name: torch.tensor(value) for name, value in weights.items()}
