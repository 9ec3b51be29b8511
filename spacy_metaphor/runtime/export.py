"""From a trained student to the fast runtime."""

import json

import numpy as np
from onnx import helper
from spacy.language import Language

from ..errors import InputError
from ..models.student import StudentShim
from .engine import FORMAT_VERSION, seal
from .graph import NETWORK, QKV, Weights, write_graph


def export_student(nlp: Language, *, name: str) -> bytes:
    """The pipeline's student as an ONNX file, with the detector's calibration folded in."""
    nodes = nlp.get_pipe("tok2vec").model.walk() if nlp.has_pipe("tok2vec") else ()  # type: ignore[attr-defined]
    shims = [shim for node in nodes for shim in node.shims if isinstance(shim, StudentShim)]
    if not shims:
        raise InputError("Only a student can be exported: train one from configs/student.cfg.")
    student, detector = shims[0].module, nlp.get_pipe("metaphor_detector")
    config = json.loads(student.blueprint["config"])
    if config["model_type"] not in ("bert", "roberta") or config["hidden_act"] != "gelu":
        raise InputError(f"Export takes BERT and RoBERTa encoders, not {config['model_type']}.")

    weights = {key: value.cpu().numpy().copy() for key, value in student.state_dict().items()}
    calibration = detector.cfg  # type: ignore[attr-defined]
    weights["head.weight"][0] *= calibration.get("scale", 1.0)
    weights["head.bias"][0] *= calibration.get("scale", 1.0)
    weights["head.bias"][0] += calibration.get("shift", 0.0)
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
        "threshold": detector.threshold,  # type: ignore[attr-defined]
        "config": {key: value for key, value in config.items() if not key.startswith("_")},
    }
    helper.set_model_props(
        model, {"settings": json.dumps(settings), "tokenizer": student.blueprint["tokenizer"]}
    )
    return seal(model.SerializeToString())


def _drop_pruned(weights: Weights, writers: list[str], reader: str, size: int) -> None:
    """Remove the units, `size` columns each, that the reading layer no longer reads."""
    alive = weights[f"{reader}.weight"].any(axis=0).reshape(-1, size).sum(axis=1) > 0
    # The operators need at least one unit, even if it adds nothing.
    alive[0] |= not alive.any()
    kept = np.repeat(alive, size)
    weights[f"{reader}.weight"] = weights[f"{reader}.weight"][:, kept]
    for key in (f"{writer}.{kind}" for writer in writers for kind in ("weight", "bias")):
        weights[key] = weights[key][kept]
