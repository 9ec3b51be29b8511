"""From a trained student to the fast runtime."""

import json
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from onnx import helper
from spacy.language import Language

from ..components.base import WordPipe
from ..components.detector import MetaphorDetector
from ..errors import InputError
from ..models.student.graph import NETWORK, QKV, Weights, write_graph
from ..models.student.network import find_student
from ..runtime.engine import FORMAT_VERSION, seal
from ..schema import DEFAULT, OUTPUTS, Schema


def export_student(nlp: Language, *, name: str) -> bytes:
    """The pipeline's student as an ONNX file, with its pipes' calibration folded in."""
    student = find_student(nlp)
    config = json.loads(student.blueprint["config"])
    if config["model_type"] not in ("bert", "roberta") or config["hidden_act"] != "gelu":
        raise InputError(f"Export takes BERT and RoBERTa encoders, not {config['model_type']}.")

    weights = {key: value.cpu().numpy().copy() for key, value in student.state_dict().items()}
    schema = _finish_head(weights, student.schema, nlp)
    head_size = config["hidden_size"] // config["num_attention_heads"]
    for number in range(config["num_hidden_layers"]):
        path = f"{NETWORK}encoder.layer.{number}"
        heads = [f"{path}.attention.self.{part}" for part in QKV]
        _drop_pruned(weights, heads, f"{path}.attention.output.dense", head_size)
        _drop_pruned(weights, [f"{path}.intermediate.dense"], f"{path}.output.dense", 1)

    model = write_graph(weights, config, student.transformer.first_position)
    settings = {
        "format": FORMAT_VERSION,
        "name": name,
        "window": student.window,
        "schema": schema.to_dict(),
        "config": {key: value for key, value in config.items() if not key.startswith("_")},
    }
    helper.set_model_props(
        model, {"settings": json.dumps(settings), "tokenizer": student.blueprint["tokenizer"]}
    )
    return seal(model.SerializeToString())


def _finish_head(weights: Weights, learnt: Schema, nlp: Language) -> Schema:
    """Fold calibration in, and drop the outputs that only served a corpus's own scheme."""
    thresholds: dict[str, Mapping[str, float]] = {}
    for _, pipe in nlp.pipeline:
        if isinstance(pipe, WordPipe):
            places = learnt.places(pipe.schema)
            scales, shifts = pipe.scales_and_shifts()
            weights["head.weight"][places] *= scales[:, None]
            weights["head.bias"][places] = weights["head.bias"][places] * scales + shifts
            thresholds |= {output.name: output.thresholds for output in pipe.schema}
        if isinstance(pipe, MetaphorDetector):
            thresholds["metaphor"] = {DEFAULT: pipe.threshold}
    schema = replace(learnt.only(OUTPUTS).with_thresholds(thresholds), language=nlp.lang or "en")
    for key in ("head.weight", "head.bias"):
        weights[key] = weights[key][learnt.places(schema)]
    return schema


def _drop_pruned(weights: Weights, writers: list[str], reader: str, size: int) -> None:
    """Remove the units, `size` columns each, that the reading layer no longer reads."""
    alive = weights[f"{reader}.weight"].any(axis=0).reshape(-1, size).sum(axis=1) > 0
    # The operators need at least one unit, even if it adds nothing.
    alive[0] |= not alive.any()
    kept = np.repeat(alive, size)
    weights[f"{reader}.weight"] = weights[f"{reader}.weight"][:, kept]
    for key in (f"{writer}.{kind}" for writer in writers for kind in ("weight", "bias")):
        weights[key] = weights[key][kept]
