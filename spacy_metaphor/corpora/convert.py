"""Which .spacy files each corpus becomes. A new corpus adds a method and a line in `CORPORA`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..components import gold
from . import vua
from .files import Assets
from .further import read_film_reviews, read_jankowiak, read_lcc, read_lcc_meanings
from .held_out import HeldOut
from .magpie import read_magpie
from .marked import read_model_labelled
from .parseme import read_mwe_corpus
from .reference import REPEATS_KEY
from .subsets import split_folds
from .targets import read_targets
from .verbs import read_verbs
from .vuamc import Text, read_vuamc

# Each file's path under the corpus folder, without ".spacy", and its Docs.
Files = Iterator[tuple[str, list[Doc]]]

VUA_SPLITS = {"train": "train", "dev": "val", "test": "test"}
VUA18_FILE = "vua18/VUA_seq_formatted_{}.csv"
VUA_VERB_FILE = "vua-verb/VUA_formatted_{}.csv"
PARSEME_DEV_ONE_IN = 10
PAPERS_CORPORA = ("vuamc", "vua18", "vua-verb", "mohx", "trofi", "parseme", "streusle")


@dataclass
class Converter:
    assets: Assets
    folds: int = 10
    seed: int = 0
    vocab: Vocab = field(default_factory=Vocab)

    @cached_property
    def texts(self) -> dict[str, Text]:
        return read_vuamc(
            self.assets.path("vuamc/2541.zip"), self.assets.path("novelty/vuamc_novelty.csv")
        )

    @cached_property
    def english(self) -> Language:
        return spacy.blank("en")

    def vuamc(self) -> Files:
        dev, test = (self.assets.path(VUA18_FILE.format(split)) for split in ("val", "test"))
        texts = vua.training_texts(self.texts, vua.read_vua18(dev), vua.read_vua18(test))
        yield "vuamc/train", vua.text_docs(texts, self.vocab)

    def vua18(self) -> Files:
        for split, name in VUA_SPLITS.items():
            rows = vua.read_vua18(self.assets.path(VUA18_FILE.format(name)))
            yield from self._benchmark("vua18", split, rows)

    def vua_verb(self) -> Files:
        for split, name in VUA_SPLITS.items():
            rows = vua.read_vua_verb(self.assets.path(VUA_VERB_FILE.format(name)))
            yield from self._benchmark("vua-verb", split, rows)

    def vua20(self) -> Files:
        yield "vua20/test", read_targets(self.assets.path("vua20/test.tsv"), self.vocab)

    def mohx(self) -> Files:
        return self._with_folds("mohx", "mohx/MOH-X_formatted_svo_cleaned.csv")

    def trofi(self) -> Files:
        return self._with_folds("trofi", "trofi/TroFi_formatted_all3737.csv")

    def parseme(self) -> Files:
        # The shared task has no dev set, so a slice of train serves as one.
        docs = read_mwe_corpus(self.assets.path("parseme/train.cupt"), self.vocab)
        train, dev = split_folds(docs, PARSEME_DEV_ONE_IN, self.seed)[0]
        yield "parseme/train", train
        yield "parseme/dev", dev
        yield "parseme/test", read_mwe_corpus(self.assets.path("parseme/test.cupt"), self.vocab)

    def streusle(self) -> Files:
        # Train only: STREUSLE's dev set overlaps PARSEME's test set.
        name = "streusle/train.cupt"
        if not (self.assets.folder / name).exists():
            name = "streusle/streusle.ud_train.conllulex"
        yield "streusle/train", read_mwe_corpus(self.assets.path(name), self.vocab)

    def film_reviews(self) -> Files:
        path = self.assets.path("film-reviews/metaphor_dataset.csv")
        return _by_split("film-reviews", read_film_reviews(path, self.english))

    def jankowiak(self) -> Files:
        path = self.assets.path("jankowiak/jankowiak.jsonl")
        yield "jankowiak/all", list(read_jankowiak(path, self.english))

    def lcc(self) -> Files:
        yield "lcc/train", list(read_lcc(self.assets.path("lcc/train.csv"), self.english))

    def magpie(self) -> Files:
        # MAGPIE and VUA both draw on the BNC.
        rows = vua.read_vua18(self.assets.path(VUA18_FILE.format("test")))
        held_out = HeldOut(vua.sentence_docs(vua.label_benchmark(rows, self.texts), self.vocab))
        folder = self.assets.path("magpie/inputs/0.tsv").parent
        return _by_split("magpie", read_magpie(folder, self.english, held_out))

    def model_labelled(self) -> Files:
        """The text written for this project, and any more in the same format."""
        return self._model_labelled("written", "labelled")

    def standoff(self) -> Files:
        return self._model_labelled("standoff")

    def meanings(self) -> Files:
        """The passages of all model-labelled files that have meanings, and are not trained on."""
        folders = (self.assets.folder / name for name in ("labelled", "standoff", "written"))
        docs = {
            doc.text: (split, doc)
            for path in sorted(path for folder in folders for path in folder.glob("*.jsonl.xz"))
            for split, doc in read_model_labelled(path, self.english, _has_meanings_to_score)
        }
        return _by_split("meanings", docs.values())

    def lcc_meanings(self) -> Files:
        for name in ("lcc-targets/test", "lcc-domains/dev", "lcc-domains/test"):
            yield name, list(read_lcc_meanings(self.assets.path(f"{name}.jsonl.xz"), self.english))

    def _model_labelled(self, *folders: str) -> Files:
        for folder in folders:
            for path in sorted((self.assets.folder / folder).glob("*.jsonl.xz")):
                name = path.name.removesuffix(".jsonl.xz")
                yield from _by_split(f"{folder}/{name}", read_model_labelled(path, self.english))

    def _benchmark(self, corpus: str, split: str, rows: Iterator[vua.BenchmarkSentence]) -> Files:
        texts = vua.label_benchmark(rows, self.texts)
        yield f"{corpus}/{split}", vua.text_docs(texts, self.vocab)
        yield f"{corpus}-sentences/{split}", vua.sentence_docs(texts, self.vocab)

    def _with_folds(self, corpus: str, asset: str) -> Files:
        docs = read_verbs(self.assets.path(asset), self.vocab)
        folds = list(fold_files(docs, self.folds, self.seed))
        yield f"{corpus}/all", docs
        yield from ((f"{corpus}/{stem}", part) for stem, part in folds)


def _has_meanings_to_score(row: dict[str, Any]) -> bool:
    return row["split"] != "train" and "meanings" in row


def fold_files(docs: Sequence[Doc], count: int, seed: int) -> Files:
    for number, (train, test) in enumerate(split_folds(docs, count, seed)):
        yield f"fold-{number}/train", train
        yield f"fold-{number}/test", test


def _by_split(corpus: str, docs: Iterable[tuple[str, Doc]]) -> Files:
    splits = defaultdict(list)
    for split, doc in docs:
        splits[f"{corpus}/{split}"].append(doc)
    return iter(sorted(splits.items()))


CORPORA: dict[str, Callable[[Converter], Files]] = {
    "vuamc": Converter.vuamc,
    "vua18": Converter.vua18,
    "vua-verb": Converter.vua_verb,
    "vua20": Converter.vua20,
    "mohx": Converter.mohx,
    "trofi": Converter.trofi,
    "parseme": Converter.parseme,
    "streusle": Converter.streusle,
    "film-reviews": Converter.film_reviews,
    "jankowiak": Converter.jankowiak,
    "lcc": Converter.lcc,
    "magpie": Converter.magpie,
    "model-labelled": Converter.model_labelled,
    "standoff": Converter.standoff,
    "meanings": Converter.meanings,
    "lcc-meanings": Converter.lcc_meanings,
}


def describe(docs: Sequence[Doc]) -> str:
    """The counts to hold against the corpus's published ones."""
    labels = np.concatenate([gold.get_metaphors(doc) for doc in docs])
    counts = {
        "docs": len(docs),
        "labelled tokens": np.isfinite(labels).sum(),
        "metaphors": np.sum(labels == 1),
        "repeated rows": sum(len(doc.user_data.get(REPEATS_KEY, ())) for doc in docs),
        "novelty scores": sum(np.isfinite(gold.get_novelty(doc)).sum() for doc in docs),
        "MWEs": sum(len(gold.get_mwes(doc) or ()) for doc in docs),
        "phrases": sum(
            s.label_ != gold.LITERAL for doc in docs for s in doc.spans.get("phrase", ())
        ),
        "meanings": sum(len(gold.get_meanings(doc)) for doc in docs),
        "idiom uses": sum(len(doc.spans.get("idiom", ())) for doc in docs),
    }
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
