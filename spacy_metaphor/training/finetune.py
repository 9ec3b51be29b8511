"""Fine-tuning the bundled model on a user's own labels."""

import math
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.tokens import Doc
from spacy.util import load_config

from ..components import gold
from ..corpora.subsets import sample_tokens
from ..pipelines import bundle_of, exported_pipeline
from ..runtime.bundle import Bundle
from .export import export_student
from .own_labels import (
    MIN_STEPS,
    calibrate_with_caution,
    labelled_passages,
    run_training,
    set_aside,
    write_corpus,
)
from .rehearsal import Rehearsal

CONFIG = Path(__file__).with_name("finetune.cfg")
_SAMPLE_TOKENS = 10_000


def finetune(
    docs: Sequence[Doc], bundle: Bundle, *, epochs: int, seed: int, gpu_id: int = -1
) -> Bundle:
    """Train an exported model on reference Docs. Gives it calibrated, and exported again.

    The encoder and the meanings learn. MisNet's head, its usages, the GCN and the lists stay.
    """
    given = [gold.Labels.read(doc) for doc in docs]
    passages = labelled_passages(docs, bundle.settings["window"])
    words_per_label = sum(map(len, passages)) / sum(int(labels.mask.sum()) for labels in given)
    passages, calibration = set_aside(passages, seed)
    tokens = sum(map(len, passages))
    outputs = list(bundle.schema.columns)
    if "phrase" not in outputs and any("phrase" in labels.targets for labels in given):
        outputs.append("phrase")
    batch = load_config(CONFIG)["training"]["batcher"]["size"]
    with TemporaryDirectory() as folder:
        model_path = Path(folder, "model.zip")
        model_path.write_bytes(bundle.to_bytes())
        overrides = {
            **write_corpus(Path(folder), passages),
            "vars.encoder": str(model_path),
            "nlp.lang": bundle.schema.language,
            "components.tok2vec.model.outputs": outputs,
            "system.seed": seed,
            "training.max_steps": max(MIN_STEPS, math.ceil(epochs * tokens / batch)),
            # However sparse, the user's labels count for as much as all the model's own.
            "corpora.train.sources.labels.weight": words_per_label,
        }
        nlp = run_training(load_config(CONFIG, overrides), gpu_id)
        # Users label mostly flagged words, and a fit to those alone would flag far too many.
        rehearsal = Rehearsal(str(model_path))
        for passage in calibration:
            labels = gold.Labels.read(passage)
            rehearsal.fill(passage, labels)
            labels.write(passage)
    # A few labelled sentences might not show the range of other text.
    sample = sample_tokens(passages, _SAMPLE_TOKENS) if tokens >= _SAMPLE_TOKENS // 5 else []
    learnt = export_student(nlp, name="finetuned", sample=sample)
    parts = {name: data for name, data in learnt.parts.items() if name.endswith(".onnx")}
    settings = learnt.settings | {"architectures": bundle.architectures}
    exported = exported_pipeline(bundle.changed(parts, **settings))
    calibrate_with_caution(exported, calibration)
    return bundle_of(exported)
