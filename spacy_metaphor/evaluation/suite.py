"""Which corpora a pipeline is scored on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..components import gold
from ..components.detector import MetaphorDetector
from ..components.mwe_tagger import MWETagger
from ..corpora.docbin import read_docs
from ..errors import InputError
from ..pipelines import find_pipe
from .metaphors import labelled_lemmas, report_metaphors
from .mwes import Expression, labelled_expressions, report_mwes
from .predictions import annotate, make_examples, predict_metaphors

METAPHOR_CORPORA = ("vua18", "vua18-sentences", "vua-verb", "vua-verb-sentences", "mohx", "trofi")
MWE_CORPORA = ("parseme",)
# These have no splits: the whole corpus is a test set.
ZERO_SHOT = ("mohx", "trofi")


@dataclass
class Suite:
    """folder: what `spacy-metaphor convert` wrote.

    split: "dev" or "test".
    max_tokens: stop each corpus at the Doc that reaches this many, for a trial run.
    """

    nlp: Language
    folder: Path
    split: str
    max_tokens: int | None = None

    def __post_init__(self) -> None:
        self.detector = find_pipe(self.nlp, MetaphorDetector)
        self.tagger = find_pipe(self.nlp, MWETagger)
        pipe = self.detector or self.tagger
        if pipe is None:
            raise InputError("The pipeline has neither a metaphor_detector nor an mwe_tagger.")
        self.version = pipe.version

    def default_corpora(self) -> list[str]:
        names = (METAPHOR_CORPORA if self.detector else ()) + (MWE_CORPORA if self.tagger else ())
        return [name for name in names if self.split == "test" or name not in ZERO_SHOT]

    def run(self, corpora: Sequence[str] = ()) -> dict[str, Any]:
        """Score each corpus, given by name or as a .spacy file. By default, all that apply."""
        paths = {name: self._path(name) for name in corpora or self.default_corpora()}
        results: dict[str, Any] = {
            "split": self.split,
            "max_tokens": self.max_tokens,
            "version": self.version,
            "threshold": self.detector.threshold if self.detector else None,
            "metaphors": {},
            "mwes": {},
        }
        for name, path in paths.items():
            for task, report in self._score(path).items():
                results[task][name] = report
        return results

    def _path(self, name: str) -> Path:
        if name.endswith(".spacy"):
            path = Path(name)
        elif name not in METAPHOR_CORPORA + MWE_CORPORA:
            known = ", ".join(METAPHOR_CORPORA + MWE_CORPORA)
            raise InputError(f"There is no corpus {name!r}. Give a .spacy file, or one of {known}.")
        elif name in ZERO_SHOT and self.split != "test":
            raise InputError(f"{name} has no {self.split} set: all of it is test data.")
        else:
            path = self.folder / name / f"{'all' if name in ZERO_SHOT else self.split}.spacy"
        if not path.is_file():
            raise InputError(
                f"{path} is missing. Write it with `spacy-metaphor convert`, "
                "or name only the corpora that you have."
            )
        return path

    def _score(self, path: Path) -> dict[str, dict[str, Any]]:
        docs = read_docs(path, self.nlp.vocab)
        if self.max_tokens:
            docs = docs[: 1 + np.searchsorted(np.cumsum(list(map(len, docs))), self.max_tokens)]
        reports = {}
        if self.detector and any(np.isfinite(gold.get_metaphors(doc)).any() for doc in docs):
            table = predict_metaphors(self.nlp, self.detector, make_examples(self.nlp, docs))
            reports["metaphors"] = report_metaphors(table, self._seen_lemmas)
        if self.tagger and any(gold.get_mwes(doc) is not None for doc in docs):
            skip = [self.detector.name] if self.detector else []
            examples = list(annotate(self.nlp, make_examples(self.nlp, docs), skip=skip))
            reports["mwes"] = report_mwes(examples, self._seen_expressions)
        if not reports:
            raise InputError(f"{path} has no gold labels for any of {self.nlp.pipe_names}.")
        return reports

    @cached_property
    def _seen_lemmas(self) -> set[str]:
        return labelled_lemmas(self._training_docs("vua18"))

    @cached_property
    def _seen_expressions(self) -> set[Expression]:
        return labelled_expressions(self._training_docs("parseme", "streusle"))

    def _training_docs(self, *corpora: str) -> list[Doc]:
        paths = (self.folder / corpus / "train.spacy" for corpus in corpora)
        return [doc for path in paths if path.exists() for doc in read_docs(path, self.nlp.vocab)]
