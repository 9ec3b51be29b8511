"""From an exported model back to torch: to fine-tune it, or to run it on a GPU."""

import json

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from ...runtime.bundle import Bundle
from ..shim import Blueprint
from .graph import NETWORK, QKV, SCALE, Weights


def read_student(bundle: Bundle) -> tuple[Blueprint, dict[str, torch.Tensor]]:
    """What builds the student, and its weights in floats again."""
    tensors = {
        prefix + tensor.name: numpy_helper.to_array(tensor)
        for part, prefix in (("encoder.onnx", ""), ("meanings.onnx", "meanings."))
        for tensor in onnx.load_from_string(bundle.parts.get(part, b"")).graph.initializer
    }

    weights: Weights = {}
    for name, value in tensors.items():
        if name + SCALE in tensors:
            value = value * tensors[name + SCALE]
            value = value.T if name.startswith(f"{NETWORK}encoder") else value
        if name.endswith((".qkv.weight", ".qkv.bias")):
            names = [name.replace("qkv", part) for part in QKV]
            weights.update(zip(names, np.split(value, len(QKV)), strict=True))
        elif name.endswith(("weight", "bias")):
            weights[name] = value

    blueprint = {
        "config": json.dumps(bundle.settings["config"]),
        "schema": bundle.schema.to_dict(),
        "tokenizer": bundle.parts["tokenizer.json"].decode(),
        "shapes": {
            name.removeprefix(NETWORK).removesuffix(".weight"): value.shape
            for name, value in weights.items()
            if name.startswith(f"{NETWORK}encoder") and value.ndim == 2
        },
    }
    return blueprint, {name: torch.tensor(value) for name, value in weights.items()}


def read_encoder(bundle: Bundle) -> tuple[Blueprint, dict[str, torch.Tensor]]:
    """The same without the outputs, for another head to start from."""
    blueprint, weights = read_student(bundle)
    del blueprint["schema"]
    own = (name for name in weights if name.startswith(NETWORK))
    return blueprint, {name.removeprefix(NETWORK): weights[name] for name in own}
