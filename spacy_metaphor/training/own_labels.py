"""Training on a user's own labels: split, train and calibrate. `finetune` shares the steps."""

import io
import random
import sys
from collections.abc import Sequence
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config_from_str, registry
from thinc.api import Config

from ..components import gold
from ..corpora.docbin import write_docs
from ..errors import InputError
from .calibrate import calibrate
from .cuts import labelled_cuts, make_passage

MIN_STEPS = 80
_CALIBRATION_SHARE, _ENOUGH_TO_SPARE = 0.1, 50
# A few sentences must not move the threshold far.
_CAUTION = 25
# What the labels, `epochs` and `seed` decide.
DECIDED = (
    "paths.train",
    "paths.dev",
    "system.seed",
    "training.max_steps",
    "training.eval_frequency",
)
_PASSAGE_TOKENS = 200


def train_config(
    config: Config, docs: Sequence[Doc], *, epochs: int, seed: int, gpu_id: int = -1
) -> Language:
    """Any detector's config, such as MisNet's. Gives the pipeline trained and calibrated."""
    if "train" not in config.get("paths", {}) or "metaphor_detector" not in config["components"]:
        raise InputError("The config needs a metaphor_detector, and a paths.train for the labels.")
    training, calibration = set_aside(labelled_passages(docs, _PASSAGE_TOKENS), seed)
    with TemporaryDirectory() as folder:
        overrides = {**write_corpus(Path(folder), training), "system.seed": seed}
        config = load_config_from_str(config.to_str(interpolate=False), overrides)
        steps = max(MIN_STEPS, epochs * _batches_an_epoch(config))
        config["training"].update(max_steps=steps, eval_frequency=steps)
        nlp = run_training(config, gpu_id)
    calibrate_with_caution(nlp, calibration)
    return nlp


def _batches_an_epoch(config: Config) -> int:
    filled = config.interpolate()
    parts = {"read": filled["corpora"]["train"], "batch": filled["training"]["batcher"]}
    built = registry.resolve(parts)
    return sum(1 for _ in built["batch"](built["read"](spacy.blank(filled["nlp"]["lang"]))))


def hold_out(docs: Sequence[Doc], share: float, seed: int) -> tuple[list[Doc], list[Doc]]:
    """Documents to train on, and others to score on. Copies of a text stay on one side."""
    if not 0 < share < 1:
        raise InputError(f"The held-out share must lie between 0 and 1, but it is {share}.")
    copies: dict[str, list[Doc]] = {}
    for doc in docs:
        copies.setdefault(doc.text, []).append(doc)
    if len(copies) < 2:
        raise InputError(
            "The labels cover one document. Label at least two, so that one can be held out."
        )
    shuffled = random.Random(seed).sample(list(copies.values()), len(copies))
    count = min(max(round(share * len(copies)), 1), len(copies) - 1)
    held, kept = (
        [doc for same in side for doc in same] for side in (shuffled[:count], shuffled[count:])
    )
    return kept, held


def labelled_passages(docs: Sequence[Doc], size: int) -> list[Doc]:
    """The parts that have labels, of about `size` tokens."""
    passages = []
    for doc in docs:
        labels = gold.Labels.read(doc)
        for start, end in labelled_cuts(doc, labels.mask, repeat(size)):
            passages.append(make_passage(doc, labels, start, end))
    if not passages:
        raise InputError("The documents to train on have no labels.")
    return passages


def set_aside(passages: list[Doc], seed: int) -> tuple[list[Doc], list[Doc]]:
    """Passages to train on, and to calibrate on. With too few to spare any, all serve for both."""
    if len({passage.text for passage in passages}) < _ENOUGH_TO_SPARE:
        return passages, passages
    return hold_out(passages, _CALIBRATION_SHARE, seed)


def write_corpus(folder: Path, passages: Sequence[Doc]) -> dict[str, str]:
    """Gives a config's overrides. The dev set is empty: held-out text must not steer training."""
    write_docs(folder / "train.spacy", passages)
    write_docs(folder / "dev.spacy", [])
    return {f"paths.{name}": str(folder / f"{name}.spacy") for name in ("train", "dev")}


def run_training(config: Config, gpu_id: int) -> Language:
    nlp = init_nlp(config, use_gpu=gpu_id)
    train(nlp, use_gpu=gpu_id, stdout=io.StringIO())
    # They were temporary.
    nlp.config["paths"].update(train=None, dev=None)
    return nlp


def calibrate_with_caution(nlp: Language, docs: Sequence[Doc]) -> None:
    try:
        calibrate(nlp, docs, caution=_CAUTION)
    except InputError as error:
        print(f"{error} The threshold stays as it was.", file=sys.stderr)
