"""Which corpora a pipeline is scored on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..components import gold
from ..components.detector import MetaphorDetector
from ..components.mwe_tagger import MWETagger
from ..corpora.docbin import read_docs
from ..corpora.subsets import sample_tokens
from ..corpora.targets import is_table, read_targets
from ..errors import InputError
from ..pipelines import find_pipe
from .idioms import report_idioms
from .items import Item, list_items
from .meanings import read_given, report_meanings
from .metaphors import compare_metaphors, labelled_lemmas, report_metaphors, report_phrases
from .mwes import Expression, labelled_expressions, report_mwes
from .predictions import (
    Table,
    annotate,
    annotate_batches,
    labelled,
    make_examples,
    predict_items,
)

METAPHOR_CORPORA = ("vua18", "vua18-sentences", "vua-verb", "vua-verb-sentences", "mohx", "trofi")
MWE_CORPORA = ("parseme",)
# Scored by default only where they have been converted, and the pipeline has that output.
FURTHER_CORPORA = {
    "jankowiak": "metaphor",
    "film-reviews": "phrase",
    "magpie": "idiom",
    "vua20": "metaphor",
    "meanings": "target",
    "lcc-targets": "target",
    "lcc-domains": "target",
}
CORPORA = METAPHOR_CORPORA + MWE_CORPORA + tuple(FURTHER_CORPORA)
# These have no splits: the whole corpus is a test set.
ZERO_SHOT = ("mohx", "trofi", "jankowiak")
TEST_ONLY = (*ZERO_SHOT, "vua20", "lcc-targets")


@dataclass
class Suite:
    """folder: what `spacy-metaphor convert` wrote.

    split: "dev" or "test".
    max_tokens: score a sample of about this many of each corpus, for a trial run.
    against: another pipeline, to compare on the same labelled words.
    items: if given, it is filled with each corpus's items, and a table may lack labels.
    """

    nlp: Language
    folder: Path
    split: str
    max_tokens: int | None = None
    against: Language | None = None
    items: dict[str, list[Item]] | None = None

    def __post_init__(self) -> None:
        self.detector = find_pipe(self.nlp, MetaphorDetector)
        self.tagger = find_pipe(self.nlp, MWETagger)
        pipe = self.detector or self.tagger
        if pipe is None:
            raise InputError("The pipeline has neither a metaphor_detector nor an mwe_tagger.")
        self.version = pipe.version
        self.rival = self.against and find_pipe(self.against, MetaphorDetector)
        if self.against and not (self.rival and self.detector):
            raise InputError("To be compared, both pipelines need a metaphor_detector.")

    def default_corpora(self) -> list[str]:
        names = (METAPHOR_CORPORA if self.detector else ()) + (MWE_CORPORA if self.tagger else ())
        names += tuple(
            name
            for name, output in FURTHER_CORPORA.items()
            if self._gives(output) and (self.folder / name).is_dir()
        )
        return [name for name in names if self.split == "test" or name not in TEST_ONLY]

    def _gives(self, output: str) -> bool:
        return any(
            pipe is not None and output in pipe.schema for pipe in (self.detector, self.tagger)
        )

    def run(self, corpora: Sequence[str] = ()) -> dict[str, Any]:
        """Score each corpus, given by name or as a file. By default, all that apply."""
        paths = {name: self._path(name) for name in corpora or self.default_corpora()}
        results: dict[str, Any] = {
            "split": self.split,
            "max_tokens": self.max_tokens,
            "version": self.version,
            "threshold": self.detector.threshold if self.detector else None,
            "metaphors": {},
            "mwes": {},
            "phrases": {},
            "idioms": {},
            "meanings": {},
        }
        for number, (name, path) in enumerate(paths.items(), start=1):
            step = f"Scoring {name}" + (f" ({number} of {len(paths)})" if len(paths) > 1 else "")
            for task, report in self._score(name, path, step).items():
                results[task][name] = report
        return results

    def _path(self, name: str) -> Path:
        if is_table(name):
            return Path(name)
        if name.endswith(".spacy"):
            path = Path(name)
        elif name not in CORPORA:
            known = ", ".join(CORPORA)
            raise InputError(
                f"There is no corpus {name!r}. Give a table, a .spacy file, or one of {known}."
            )
        elif name in TEST_ONLY and self.split != "test":
            raise InputError(f"{name} has no {self.split} set: all of it is test data.")
        else:
            path = self.folder / name / f"{'all' if name in ZERO_SHOT else self.split}.spacy"
        if not path.is_file():
            raise InputError(
                f"{path} is missing. Write it with `spacy-metaphor convert`, "
                "or name only the corpora that you have."
            )
        return path

    def _score(self, corpus: str, path: Path, step: str) -> dict[str, dict[str, Any]]:
        if is_table(path):
            docs = read_targets(path, self.nlp.vocab, need_labels=False)
        else:
            docs = read_docs(path, self.nlp.vocab)
        if self.max_tokens:
            docs = sample_tokens(docs, self.max_tokens)
        labels = [gold.Labels.read(doc) for doc in docs]
        given = {name for each in labels for name in each.targets if each.labelled(name).any()}
        # A corpus of phrases says that some words are metaphors, and may say of none that it isn't.
        if "phrase" in given and not any((gold.get_metaphors(doc) == 0).any() for doc in docs):
            given.discard("metaphor")
        reports = {}
        if self.detector and ("metaphor" in given or is_table(path)):
            if not given and self.items is None:
                raise InputError(f"{path} has no labels. Pass --predictions to score its rows.")
            table = predict_items(self.nlp, self.detector, make_examples(self.nlp, docs), step=step)
            if self.items is not None:
                self.items[corpus] = sorted(list_items(table, docs), key=attrgetter("number"))
            if not given:
                return {}
            reports["metaphors"] = self._report_metaphors(labelled(table), docs, step)
        if "phrase" in given and self._gives("phrase"):
            examples = annotate(self.nlp, make_examples(self.nlp, docs), step=f"{step}, phrases")
            reports["phrases"] = report_phrases(examples)
        if self.tagger and any(each.mwes is not None for each in labels):
            reports["mwes"] = report_mwes(self._tagged(docs, step), self._seen_expressions)
        if self.tagger and "idiom" in given and self._gives("idiom"):
            reports["idioms"] = report_idioms(self.tagger, self._tagged(docs, step))
        if self.detector and self._gives("target") and any(map(gold.get_meanings, docs)):
            unread, skip = make_examples(self.nlp, docs), [self.detector.name]
            batches = annotate_batches(self.nlp, unread, skip=skip, step=f"{step}, meanings")
            read = (read_given(self.detector, batch) for batch in batches)
            reports["meanings"] = report_meanings(self.detector.schema.of_images, read)
        if not reports:
            raise InputError(f"{path} has no gold labels for any output of {self.nlp.pipe_names}.")
        return reports

    def _report_metaphors(self, table: Table, docs: list[Doc], step: str) -> dict[str, Any]:
        report = report_metaphors(table, self._seen_lemmas)
        if self.against and self.rival:
            examples = make_examples(self.against, docs)
            items = predict_items(self.against, self.rival, examples, step=f"{step}, --against")
            compared = compare_metaphors(table, labelled(items))
            report["against"] = {"version": self.rival.version, **compared}
        return report

    def _tagged(self, docs: list[Doc], step: str) -> list[Example]:
        skip = [self.detector.name] if self.detector else []
        return list(annotate(self.nlp, make_examples(self.nlp, docs), skip=skip, step=step))

    @cached_property
    def _seen_lemmas(self) -> set[str]:
        return labelled_lemmas(self._training_docs("vua18"))

    @cached_property
    def _seen_expressions(self) -> set[Expression]:
        return labelled_expressions(self._training_docs("parseme", "streusle"))

    def _training_docs(self, *corpora: str) -> list[Doc]:
        paths = (self.folder / corpus / "train.spacy" for corpus in corpora)
        return [doc for path in paths if path.exists() for doc in read_docs(path, self.nlp.vocab)]
