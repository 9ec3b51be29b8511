"""From a trained pipeline to a bundle."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from torch import nn

from ..components.base import WordPipe
from ..errors import InputError
from ..models.exporting import export_meanings
from ..models.student.graph import NETWORK, QKV, Ranges, Weights, write_graph
from ..models.student.network import find_student
from ..models.transformer import Transformer
from ..runtime.bundle import Bundle, make_bundle
from ..schema import OUTPUTS, Schema

# The share of pieces whose largest input to a layer is cut off, so that the rest get finer steps.
_CLIPPED = 0.03


def export_student(nlp: Language, *, name: str, sample: Sequence[Doc] = ()) -> Bundle:
    """The pipeline's student with its pipes' calibration, less any output for a corpus's scheme."""
    student = find_student(nlp)
    schema = replace(student.schema.only(OUTPUTS), language=nlp.lang or "en")
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, WordPipe):
            schema = schema.calibrated(pipe.learnt())
    kept = student.schema.places(schema.of_words)
    head = {key: value[kept] for key, value in _weights_of(student.head, "head.").items()}
    bundle = export_encoder(student.transformer, schema, student.window, name, sample, head)
    if student.meanings:
        meanings = export_meanings(student.meanings, student.transformer.width)
        bundle = bundle.changed({"meanings.onnx": meanings})
    return bundle


def export_encoder(
    transformer: Transformer,
    schema: Schema,
    window: int,
    name: str,
    sample: Sequence[Doc],
    head: Weights | None = None,
) -> Bundle:
    """A bundle with no head but the linear outputs, which are 0 unless `head` has their weights.

    sample: text on which to fix the int8 scales, so that short texts can share a call.
    """
    config: dict[str, Any] = json.loads(transformer.blueprint["config"])
    if config["model_type"] not in ("bert", "roberta") or config["hidden_act"] != "gelu":
        raise InputError(f"Export takes BERT and RoBERTa encoders, not {config['model_type']}.")
    zeros = np.zeros((schema.of_words.width, transformer.width), dtype=np.float32)
    weights = _weights_of(transformer, "transformer.")
    weights |= head or {"head.weight": zeros, "head.bias": zeros[:, 0]}
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for number in range(config["num_hidden_layers"]):
        path = f"{NETWORK}encoder.layer.{number}"
        heads = [f"{path}.attention.self.{part}" for part in QKV]
        _drop_pruned(weights, heads, f"{path}.attention.output.dense", head_size)
        _drop_pruned(weights, [f"{path}.intermediate.dense"], f"{path}.output.dense", 1)

    ranges = _input_ranges(transformer, sample, window) if sample else {}
    graph = write_graph(weights, config, transformer.first_position, ranges)
    settings = {
        "name": name,
        "window": window,
        "width": transformer.width,
        "static_scales": bool(ranges),
        "schema": schema.to_dict(),
        "architectures": {},
        "config": {key: value for key, value in config.items() if not key.startswith("_")},
    }
    tokenizer = transformer.blueprint["tokenizer"].encode()
    parts = {"encoder.onnx": graph.SerializeToString(), "tokenizer.json": tokenizer}
    return make_bundle(parts, settings)


def _weights_of(module: nn.Module, prefix: str) -> Weights:
    return {key: value.cpu().numpy() for key, value in module.state_dict(prefix=prefix).items()}


@torch.no_grad()
def _input_ranges(transformer: Transformer, sample: Sequence[Doc], window: int) -> Ranges:
    names: dict[nn.Module, str] = {
        layer: name
        for name, layer in transformer.named_modules(prefix="transformer")
        if isinstance(layer, nn.Linear)
    }
    seen = defaultdict(list)

    def observe(layer: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        seen[names[layer]].append(torch.stack(inputs[0].flatten(0, -2).aminmax(dim=1)))

    hooks = [layer.register_forward_pre_hook(observe) for layer in names]
    transformer.eval()(transformer.tokenizer.encode(sample, repeat(window)).windows)
    for hook in hooks:
        hook.remove()
    extremes = {name: torch.cat(found, dim=1) for name, found in seen.items()}
    return {
        name: (least.quantile(_CLIPPED).item(), most.quantile(1 - _CLIPPED).item())
        for name, (least, most) in extremes.items()
    }


def _drop_pruned(weights: Weights, writers: list[str], reader: str, size: int) -> None:
    """Remove the units, `size` columns each, that the reading layer no longer reads."""
    alive = weights[f"{reader}.weight"].any(axis=0).reshape(-1, size).sum(axis=1) > 0
    # The operators need at least one unit, even if it adds nothing.
    alive[0] |= not alive.any()
    kept = np.repeat(alive, size)
    weights[f"{reader}.weight"] = weights[f"{reader}.weight"][:, kept]
    for key in (f"{writer}.{kind}" for writer in writers for kind in ("weight", "bias")):
        weights[key] = weights[key][kept]
