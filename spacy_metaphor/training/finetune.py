"""Fine-tuning the bundled model on a user's own labels."""

import io
import math
import random
from collections.abc import Sequence
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from spacy.tokens import Doc
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config

from ..components import gold
from ..components.losses import sigmoid
from ..components.mwe_tagger import softmax
from ..corpora.docbin import write_docs
from ..encoding.outputs import COLUMNS
from ..errors import InputError
from ..runtime.engine import BUNDLE, Engine, load_engine
from ..runtime.export import export_student
from .stream import labelled_cuts, make_passage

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


def finetune(docs: Sequence[Doc], *, epochs: int, seed: int, gpu_id: int = -1) -> bytes:
    """Train the bundled model on reference Docs, and export it."""
    engine = load_engine(BUNDLE.read_bytes())
    passages = [passage for doc in docs for passage in _with_own_outputs(doc, engine)]
    tokens = sum(map(len, passages))
    labels = sum(int(np.isfinite(gold.get_metaphors(doc)).sum()) for doc in docs)
    batch = load_config(CONFIG)["training"]["batcher"]["size"]
    with TemporaryDirectory() as folder:
        train_path, dev_path = Path(folder, "train.spacy"), Path(folder, "dev.spacy")
        write_docs(train_path, passages)
        # Held-out documents must not steer training, so spaCy's loop gets no dev set.
        write_docs(dev_path, [])
        overrides = {
            "paths.train": str(train_path),
            "paths.dev": str(dev_path),
            "system.seed": seed,
            "training.max_steps": max(_MIN_STEPS, math.ceil(epochs * tokens / batch)),
            # However sparse, the user's labels count for as much as all the model's own.
            "components.metaphor_detector.loss.hard_label_weight": tokens / labels,
        }
        nlp = init_nlp(load_config(CONFIG, overrides), use_gpu=gpu_id)
        train(nlp, use_gpu=gpu_id, stdout=io.StringIO())
    nlp.get_pipe("metaphor_detector").threshold = engine.threshold  # type: ignore[attr-defined]
    return export_student(nlp, name="finetuned")


def _with_own_outputs(doc: Doc, engine: Engine) -> list[Doc]:
    """The labelled passages, with all that the user left unsaid filled in by the model itself.

    Learning its own answers again is what keeps MWEs, novelty and unlabelled words as they were.
    """
    given = gold.Labels.read(doc)
    (outputs,) = engine.score([doc], threads=None)
    logits, novelty = outputs[:, COLUMNS["metaphor"]].T
    filled = gold.Labels(
        metaphors=np.where(np.isnan(given.metaphors), sigmoid(logits), given.metaphors),
        novelty=np.where(np.isnan(given.novelty), novelty, given.novelty),
        mwes=given.mwes,
        soft_mwe_tags=softmax(outputs[:, COLUMNS["mwe"]]) if given.mwes is None else None,
    )
    cuts = labelled_cuts(doc, given.mask, repeat(engine.settings["window"]))
    return [make_passage(doc, filled, start, end) for start, end in cuts]
