"""A training corpus too large to hold as Docs, read as shuffled passages."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import count
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..components import gold
from ..components.base import Mask
from ..corpora.docbin import read_docs
from ..corpora.silver import lazy_silver
from ..encoding.sentences import sentence_starts
from ..encoding.windows import Window, cut_windows
from ..errors import InputError
from .groups import group_statement, swap_group_names

SUFFIXES = (".spacy", ".jsonl.xz")
_MAX_PASSAGE = 500


class Stream:
    """Each call is one epoch. Name a file twice to see it twice.

    passage_words: a longer Doc is cut at sentence ends, in new places each epoch.
    swap_groups: the chance that a passage has its names of groups of people swapped for others.
    group_statements: how many generated statements about groups to add to an epoch.
    keep_in_memory: tokenise silver passages only once. Pays on a GPU; takes 400 bytes a word.
    """

    def __init__(
        self,
        paths: list[Path],
        *,
        passage_words: int,
        swap_groups: float,
        group_statements: int,
        keep_in_memory: bool,
    ) -> None:
        self.paths = paths
        self.passage_words = passage_words
        self.swap_groups = swap_groups
        self.group_statements = group_statements
        self.keep_in_memory = keep_in_memory
        self._gold: list[tuple[Doc, gold.Labels]] = []
        self._silver: list[Callable[[], Doc]] = []
        self._kept: dict[Callable[[], Doc], Example] = {}

    @cached_property
    def files(self) -> list[Path]:
        files = []
        for path in self.paths:
            inside = sorted(path.rglob("*")) if path.is_dir() else [path]
            found = [file for file in inside if file.name.endswith(SUFFIXES) and file.is_file()]
            if not found:
                raise InputError(f"{path} is no .spacy or .jsonl.xz file, nor a folder of them.")
            files += found
        return files

    def __call__(self, nlp: Language) -> Iterator[Example]:
        if not self._gold and not self._silver:
            for file, times in Counter(self.files).items():
                if file.suffix == ".spacy":
                    docs = read_docs(file, nlp.vocab)
                    self._gold += [(doc, gold.Labels.read(doc)) for doc in docs] * times
                else:
                    self._silver += lazy_silver(file, nlp.vocab) * times
        fresh = [passage for each in self._gold for passage in self._passages(*each)]
        if not fresh and not self._silver:
            raise InputError(f"The training corpus has no labels: {list(map(str, self.paths))}")
        fresh += [partial(group_statement, nlp.vocab)] * self.group_statements

        epoch = [(make, False) for make in fresh]
        epoch += [(make, self.keep_in_memory) for make in self._silver]
        random.shuffle(epoch)
        for make, keep in epoch:
            example = self._kept.get(make) or self._example(nlp, make())
            if keep:
                self._kept[make] = example
            yield example

    def _example(self, nlp: Language, reference: Doc) -> Example:
        if random.random() < self.swap_groups:
            reference = swap_group_names(reference)
        return Example(nlp.make_doc(reference.text), reference)

    def _passages(self, doc: Doc, labels: gold.Labels) -> list[Callable[[], Doc]]:
        cuts = labelled_cuts(doc, labels.mask, passage_sizes(self.passage_words))
        return [partial(make_passage, doc, labels, start, end) for start, end in cuts]


def passage_sizes(most: int) -> Iterator[int]:
    return (random.randint(most // 2, most) for _ in count())


def labelled_cuts(doc: Doc, labelled: Mask, sizes: Iterator[int]) -> list[Window]:
    """Passages of whole sentences and about `sizes` tokens, less those with no label."""
    cuts = cut_windows(range(len(doc) + 1), sentence_starts(doc), sizes, limit=_MAX_PASSAGE)
    return [(start, end) for start, end in cuts if labelled[start:end].any()]


def make_passage(doc: Doc, labels: gold.Labels, start: int, end: int) -> Doc:
    tokens = doc[start:end]
    passage = Doc(doc.vocab, [t.text for t in tokens], [bool(t.whitespace_) for t in tokens])
    labels.between(start, end).write(passage)
    return passage
