"""Training data from named sources, too large to hold as Docs, read as shuffled passages."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from ..components import gold
from ..corpora.docbin import read_docs
from ..corpora.silver import lazy_silver
from ..errors import InputError
from ..schema import MEANINGS
from .cuts import labelled_cuts, make_passage, passage_sizes
from .groups import group_statement, names_a_group, swap_group_names
from .rehearsal import Rehearsal
from .word_classes import WordClasses

SUFFIXES = (".spacy", ".jsonl.xz")

Maker = Callable[[], Doc]


@dataclass(frozen=True)
class Source:
    """A .spacy or silver file, or a folder of them. With no path, it is left out.

    amount: passes over it in an epoch; 0.25 draws a quarter.
    weight: how much its own labels count in the loss.
    teaches: the outputs that it teaches; by default, all that it has gold for.
    scheme: an output of its own for its metaphor labels, if they are not MIPVU's.
    rehearse: fill in what it leaves unlabelled with an earlier model's answers.
    twins: follow a passage that names a group of people with the same about another group. The
        loss's `twin_weight` then pulls their scores together.
    """

    path: str | None
    amount: float = 1.0
    weight: float = 1.0
    teaches: Sequence[str] | None = None
    scheme: str | None = None
    rehearse: bool = False
    twins: bool = False


class _Corpus:
    """One source's files, read once."""

    def __init__(self, path: Path, vocab: Vocab, passage_words: int) -> None:
        inside = sorted(path.rglob("*")) if path.is_dir() else [path]
        files = [file for file in inside if file.name.endswith(SUFFIXES) and file.is_file()]
        if not files:
            raise InputError(f"{path} is no .spacy or .jsonl.xz file, nor a folder of them.")
        self.passage_words = passage_words
        self.silver: list[Maker] = []
        self._short: list[Maker] = []
        self._long: list[tuple[Doc, gold.Labels]] = []
        for file in files:
            if file.suffix != ".spacy":
                self.silver += lazy_silver(file, vocab)
                continue
            for doc in read_docs(file, vocab):
                labels = gold.Labels.read(doc)
                if len(doc) > passage_words // 2:
                    self._long.append((doc, labels))
                elif labels.mask.any():
                    self._short.append(partial(make_passage, doc, labels, 0, len(doc)))

    def draw(self, amount: float) -> Iterator[Maker]:
        for done in range(math.ceil(amount)):
            passages = self.silver + self._short
            for doc, labels in self._long:
                cuts = labelled_cuts(doc, labels.mask, passage_sizes(self.passage_words))
                passages += [partial(make_passage, doc, labels, *cut) for cut in cuts]
            yield from random.sample(passages, math.ceil(min(amount - done, 1) * len(passages)))


class Mixture:
    """Each call is one epoch.

    passage_words: a longer Doc is cut at sentence ends, in new places each pass.
    swap_groups: the chance that a passage has its names of groups of people swapped for others.
    group_statements: how many generated statements about groups to add to an epoch.
    keep_in_memory: tokenise silver passages only once. Pays on a GPU; takes 400 bytes a word.
    earlier_model: the exported model whose answers are rehearsed.
    tagger: the pipeline that gives word classes to a source that teaches them and has no tags.
    """

    def __init__(
        self,
        sources: Mapping[str, Source],
        *,
        passage_words: int,
        swap_groups: float,
        group_statements: int,
        keep_in_memory: bool = False,
        earlier_model: str = "bundled",
        tagger: str = "en_core_web_sm",
    ) -> None:
        self.sources = [source for source in sources.values() if source.path]
        self.passage_words = passage_words
        self.swap_groups = swap_groups
        self.group_statements = group_statements
        self.keep_in_memory = keep_in_memory
        self._rehearsal = Rehearsal(earlier_model)
        self._word_classes = WordClasses(tagger)
        self._corpora: dict[str | None, _Corpus] = {}
        self._kept: dict[Maker, list[Example]] = {}

    def __call__(self, nlp: Language) -> Iterator[Example]:
        epoch = []
        for source in self.sources:
            if source.path not in self._corpora:
                path = Path(str(source.path))
                self._corpora[source.path] = _Corpus(path, nlp.vocab, self.passage_words)
            corpus = self._corpora[source.path]
            kept = set(corpus.silver if self.keep_in_memory else ())
            epoch += [(make, source, make in kept) for make in corpus.draw(source.amount)]
        if not epoch:
            paths = [source.path for source in self.sources]
            raise InputError(f"The training corpus has no labels: {paths}")
        statement: Maker = partial(group_statement, nlp.vocab)
        epoch += [(statement, Source(None), False)] * self.group_statements

        random.shuffle(epoch)
        for make, source, keep in epoch:
            examples = self._kept.get(make) or self._examples(nlp, make(), source)
            if keep:
                self._kept[make] = examples
            yield from examples

    def _examples(self, nlp: Language, passage: Doc, source: Source) -> list[Example]:
        labels = self._labels(passage, source)
        if not (source.twins and names_a_group(passage)):
            return [_example(nlp, passage, labels, swap=random.random() < self.swap_groups)]
        twins = [_example(nlp, passage, labels, swap=True) for _ in range(2)]
        twins[1].predicted.user_data[gold.TWIN_KEY] = True
        return twins

    def _labels(self, passage: Doc, source: Source) -> gold.Labels:
        labels = gold.Labels.read(passage)
        if source.teaches is not None:
            labels = labels.only(source.teaches)
        if source.scheme and "metaphor" in labels.targets:
            labels.targets[source.scheme] = labels.targets.pop("metaphor")
        if source.weight != 1:
            for name in (*labels.targets, gold.MWE_KEY):
                if name not in MEANINGS:
                    labels.weights[name] = np.where(labels.labelled(name), source.weight, 1)
        if "word_class" in (source.teaches or ()):
            self._word_classes.label(passage, labels)
        if source.rehearse:
            self._rehearsal.fill(passage, labels, source.scheme)
        return labels


def _example(nlp: Language, passage: Doc, labels: gold.Labels, *, swap: bool) -> Example:
    words = [token.text for token in passage]
    words = swap_group_names(words) if swap else words
    reference = Doc(nlp.vocab, words, passage.to_array("SPACY").tolist())
    labels.write(reference)
    return Example(nlp.make_doc(reference.text), reference)


def sample_examples(nlp: Language, path: Path, tokens: int) -> list[Example]:
    """About so many tokens of a .spacy or silver file, as passages drawn with a fixed seed."""
    random.seed(0)
    examples = []
    for make in _Corpus(path, nlp.vocab, passage_words=300).draw(1):
        passage = make()
        examples.append(Example(nlp.make_doc(passage.text), passage))
        if (tokens := tokens - len(passage)) <= 0:
            break
    return examples
