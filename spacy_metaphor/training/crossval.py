"""Cross-validation through spaCy's training loop, with all folds in one process."""

import gc
import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import srsly
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches, train_while_improving
from spacy.util import load_config, registry
from thinc.api import Config

from ..components.detector import MetaphorDetector
from ..corpora.docbin import read_docs
from ..drafts import drafts_of
from ..errors import InputError
from ..evaluation.items import Item, list_items
from ..evaluation.metrics import classification_scores
from ..evaluation.predictions import Table, annotate, labelled, make_examples, predict_items
from ..pipelines import find_pipe
from ..progress import progress_bar
from ..runtime.bundle import SHIPPED

FoldResult = dict[str, Any]


@dataclass
class CrossValidation:
    """corpus: a folder of fold-N/train.spacy and fold-N/test.spacy.

    start_from: a trained pipeline whose components replace the config's untrained ones.
    """

    config: Config
    corpus: Path
    output: Path
    epochs: int
    start_from: Path | None = None
    gpu_id: int = -1
    _annotated: dict[str, Doc] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self.folds = sorted(
            int(path.parent.name.removeprefix("fold-"))
            for path in self.corpus.glob("fold-*/test.spacy")
        )
        if not self.folds:
            raise InputError(f"{self.corpus} has no folds. `spacy-metaphor convert` writes them.")
        if self.start_from:
            self.config = _source_components(self.config, self.start_from)
        # Other settings get another folder, so a resumed run never mixes in their folds.
        self.results_folder = self.output / f"folds-{self._fingerprint()}"
        self._english = spacy.blank("en")

    def result(self, fold: int) -> FoldResult | None:
        path = self._result_path(fold)
        return srsly.read_json(path) if path.exists() else None

    def items(self, fold: int) -> list[Item] | None:
        """The last epoch's verdicts on the fold's test part."""
        path = self._items_path(fold)
        return [Item(*item) for item in srsly.read_json(path)] if path.exists() else None

    def run(self, fold: int) -> FoldResult:
        """Train on one fold, score its test part after each epoch, and save those scores."""
        if fold not in self.folds:
            raise InputError(f"{self.corpus} has no fold {fold}, only {self.folds}.")
        paths = [self.corpus / f"fold-{fold}" / f"{part}.spacy" for part in ("train", "test")]
        train, test = (read_docs(path, self._english.vocab) for path in paths)
        config = deepcopy(self.config)
        # Nothing reads the dev set, and nothing may choose on the test part.
        config["paths"]["train"] = config["paths"]["dev"] = str(paths[0])
        batcher = registry.resolve({"it": config.interpolate()["training"]["batcher"]})["it"]
        unannotated = [Example(self._english(doc.text), doc) for doc in train]
        batches = sum(1 for _ in batcher(unannotated))
        config["training"]["max_steps"] = self.epochs * batches  # for the rate's schedule

        gc.collect()  # The last fold's pipeline is full of cycles, and holds GPU memory.
        nlp = init_nlp(config, use_gpu=self.gpu_id)
        tables = self._train(nlp, train, test, f"Fold {fold} ({len(self.folds)} in all)")
        epochs = list(map(labelled, tables))
        truth = epochs[0].truth
        result = {
            "fold": fold,
            "epochs": [classification_scores(table.flagged, truth) for table in epochs],
            "baseline": classification_scores(np.ones_like(truth), truth),
        }
        with drafts_of([self._items_path(fold), self._result_path(fold)]) as drafts:
            srsly.write_json(drafts[0], list(map(list, list_items(tables[-1], test))))
            srsly.write_json(drafts[1], result)
        return result

    def _train(self, nlp: Language, train: list[Doc], test: list[Doc], step: str) -> list[Table]:
        """The verdicts on `test` after each epoch."""
        detector = find_pipe(nlp, MetaphorDetector)
        if detector is None:
            raise InputError("The config has no metaphor_detector to cross-validate.")
        settings = registry.resolve(
            nlp.config.interpolate()["training"], schema=ConfigSchemaTraining
        )
        frozen = settings["frozen_components"]
        fixed = list(takewhile(frozen.__contains__, nlp.pipe_names))
        self._annotate(nlp, fixed, train + test)
        examples = [Example(self._annotated[doc.text], doc) for doc in train]

        tables = []
        batches = create_train_batches(nlp, lambda _: examples, settings["batcher"], self.epochs)

        def batches_with_scoring() -> Iterator[tuple[int, list[Example]]]:
            # The loop asks for a batch only when it has learnt from the one before.
            for _, epoch in groupby(batches, key=itemgetter(0)):
                yield from epoch
                copies = [Example(self._annotated[doc.text].copy(), doc) for doc in test]
                with nlp.use_params(settings["optimizer"].averages):
                    tables.append(predict_items(nlp, detector, copies, skip=fixed))

        steps = train_while_improving(
            nlp,
            settings["optimizer"],
            batches_with_scoring(),
            evaluate=lambda: (0.0, {}),
            dropout=settings["dropout"],
            eval_frequency=settings["eval_frequency"],
            accumulate_gradient=settings["accumulate_gradient"],
            patience=0,
            max_steps=0,
            exclude=frozen,
            annotating_components=[
                name for name in settings["annotating_components"] if name not in fixed
            ],
            before_update=settings["before_update"],
        )
        for _ in progress_bar(step, "steps", steps, total=settings["max_steps"]):
            pass
        return tables

    def _annotate(self, nlp: Language, fixed: Sequence[str], references: Iterable[Doc]) -> None:
        """Frozen pipes at the pipeline's head give the same in every fold, so they run once."""
        new = make_examples(nlp, (doc for doc in references if doc.text not in self._annotated))
        others = [name for name in nlp.pipe_names if name not in fixed]
        listened_to = any(
            listener in others
            for name in fixed
            for listener in getattr(nlp.get_pipe(name), "listening_components", ())
        )
        for example in annotate(nlp, new, skip=others, step="Annotating the corpus"):
            doc = example.predicted
            # Each update copies its Docs, and this array with them. Only a listener reads it.
            if not listened_to:
                doc.tensor = np.zeros((0,), dtype=np.float32)
            self._annotated[example.reference.text] = doc

    def _result_path(self, fold: int) -> Path:
        return self.results_folder / f"fold-{fold}.json"

    def _items_path(self, fold: int) -> Path:
        return self.results_folder / f"items-{fold}.json"

    def _fingerprint(self) -> str:
        digest = hashlib.sha256(f"{self.config.to_str()} {self.epochs}".encode())
        paths = sorted(self.corpus.glob("fold-*/*.spacy"))
        paths += sorted(self.start_from.rglob("*")) if self.start_from else []
        # The bundled model may be the encoder, or find the GCN's MWEs.
        paths += [
            *sorted(SHIPPED.iterdir()),
            *_named_paths(self.config.interpolate()["components"]),
        ]
        for path in filter(os.path.isfile, paths):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:10]


def _named_paths(setting: Any) -> list[Path]:
    """Every setting that could name a file, as MisNet's lexicon does."""
    if isinstance(setting, dict):
        setting = [setting[name] for name in sorted(setting)]
    if isinstance(setting, list):
        return [path for each in setting for path in _named_paths(each)]
    return [Path(setting)] if isinstance(setting, str) else []


def _source_components(config: Config, pipeline: Path) -> Config:
    if not (pipeline / "config.cfg").is_file():
        raise InputError(f"{pipeline} is not a saved pipeline: it has no config.cfg.")
    trained = load_config(pipeline / "config.cfg")["nlp"]["pipeline"]
    frozen = config.interpolate()["training"].get("frozen_components", ())
    config = deepcopy(config)
    for name in config["nlp"]["pipeline"]:
        if name not in frozen:
            if name not in trained:
                raise InputError(f'The config trains "{name}", which {pipeline} does not have.')
            config["components"][name] = {"source": str(pipeline)}
    return config
