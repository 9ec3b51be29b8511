"""Fine-tuning the bundled model on a user's own labels."""

import io
import math
import random
from collections.abc import Sequence
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config

from ..components import gold
from ..corpora.docbin import write_docs
from ..errors import InputError
from ..runtime.engine import load_engine
from .cuts import labelled_cuts, make_passage

CONFIG = Path(__file__).with_name("finetune.cfg")
_MIN_STEPS = 40


def hold_out(docs: Sequence[Doc], share: float, seed: int) -> tuple[list[Doc], list[Doc]]:
    """Documents to train on, and others to score on."""
    if not 0 < share < 1:
        raise InputError(f"The held-out share must lie between 0 and 1, but it is {share}.")
    if len(docs) < 2:
        raise InputError(
            "The labels cover one document. Label at least two, so that one can be held out."
        )
    shuffled = random.Random(seed).sample(list(docs), len(docs))
    count = min(max(round(share * len(docs)), 1), len(docs) - 1)
    return shuffled[count:], shuffled[:count]


def finetune(
    docs: Sequence[Doc], exported: bytes, *, epochs: int, seed: int, gpu_id: int = -1
) -> Language:
    """Train an exported model on reference Docs. Gives a student, to calibrate and export."""
    engine = load_engine(exported)
    given = [gold.Labels.read(doc) for doc in docs]
    passages = [
        make_passage(doc, labels, start, end)
        for doc, labels in zip(docs, given, strict=True)
        for start, end in labelled_cuts(doc, labels.mask, repeat(engine.settings["window"]))
    ]
    tokens = sum(map(len, passages))
    outputs = list(engine.schema.columns)
    if "phrase" not in outputs and any("phrase" in labels.targets for labels in given):
        outputs.append("phrase")
    batch = load_config(CONFIG)["training"]["batcher"]["size"]
    with TemporaryDirectory() as folder:
        train_path, dev_path, model_path = (
            Path(folder, name) for name in ("train.spacy", "dev.spacy", "model.onnx")
        )
        write_docs(train_path, passages)
        # Held-out documents must not steer training, so spaCy's loop gets no dev set.
        write_docs(dev_path, [])
        model_path.write_bytes(exported)
        overrides = {
            "paths.train": str(train_path),
            "paths.dev": str(dev_path),
            "vars.encoder": str(model_path),
            "nlp.lang": engine.schema.language,
            "components.tok2vec.model.outputs": outputs,
            "system.seed": seed,
            "training.max_steps": max(_MIN_STEPS, math.ceil(epochs * tokens / batch)),
            # However sparse, the user's labels count for as much as all the model's own.
            "corpora.train.sources.labels.weight": tokens
            / sum(int(labels.mask.sum()) for labels in given),
        }
        nlp = init_nlp(load_config(CONFIG, overrides), use_gpu=gpu_id)
        train(nlp, use_gpu=gpu_id, stdout=io.StringIO())
    return nlp
