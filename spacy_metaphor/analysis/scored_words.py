"""A scored Doc's words, as an analyst counts them: a hyphenated word is one."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc

from ..attributes import content_mask, read_column, read_lemmas, read_word_classes
from ..lexicons.lemmas import lemma_of
from ..words import word_mask
from ..words.hyphens import find_joints


class Word(NamedTuple):
    """One word token, or all those of a hyphenated word, which takes its best part's verdict."""

    start: int  # In characters of the whole document.
    end: int
    first: int  # In tokens of the passage's Doc.
    last: int
    text: str
    lemma: str
    word_class: str
    score: float
    novelty: float | None
    is_metaphor: bool
    is_content: bool
    domain: str
    topic: str


class Words(Sequence[Word]):
    """Kept as columns, since most outputs want a Word for only one word in ten."""

    def __init__(self, doc: Doc, text: str, offset: int, topics: Mapping[int, str]) -> None:
        """`text` is the Doc's, and starts at `offset` in its document."""
        self._doc, self._text, self._offset = doc, text, offset
        self._scores, self._flags, self._novelty, self._domains = (
            read_column(doc, name)
            for name in ("metaphor_score", "is_metaphor", "metaphor_novelty", "metaphor_domain")
        )
        self._content = content_mask(doc).tolist()
        starts, lengths = doc.to_array([IDX, LENGTH]).reshape(-1, 2).T
        self._starts, self._ends = (starts + offset).tolist(), (starts + lengths + offset).tolist()
        self._firsts, self._lasts, self._heads = self._group(word_mask(doc).nonzero()[0].tolist())
        self._topics = topics  # By the word's start.

    def _group(self, tokens: list[int]) -> tuple[list[int], list[int], list[int]]:
        """Each word's first and last token, and the one whose verdict it takes."""
        at = self._offset
        joints = {end + at: start + at for start, end in find_joints(self._text)}
        if not joints:
            return tokens, tokens, tokens
        firsts, lasts, heads = list[int](), list[int](), list[int]()
        for i in tokens:
            joint = joints.get(self._starts[i])
            if joint is not None and lasts and self._ends[lasts[-1]] >= joint:
                lasts[-1], heads[-1] = i, max(heads[-1], i, key=self._rank)
            else:
                firsts.append(i)
                lasts.append(i)
                heads.append(i)
        return firsts, lasts, heads

    def _rank(self, i: int) -> tuple[bool, bool, float]:
        # Content parts come first, so "in-depth" has one verdict whether or not "in" may count.
        return self._content[i], self._flags[i], self._scores[i] or 0.0

    def __len__(self) -> int:
        return len(self._heads)

    def __iter__(self) -> Iterator[Word]:
        return map(self._word, range(len(self)))

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        return list(map(self._word, chosen)) if isinstance(index, slice) else self._word(chosen)

    def _word(self, number: int) -> Word:
        first, last, head = self._firsts[number], self._lasts[number], self._heads[number]
        start, end = self._starts[first], self._ends[last]
        return Word(
            start,
            end,
            first,
            last,
            self._slice(first, last),
            self.lemmas[number],
            self._classes[head],
            self._scores[head] or 0.0,
            self._novelty[head],
            bool(self._flags[head]),
            self._content[head],
            self._domains[head],
            self._topics.get(start, ""),
        )

    def _slice(self, first: int, last: int) -> str:
        return self._text[self._starts[first] - self._offset : self._ends[last] - self._offset]

    @cached_property
    def _classes(self) -> list[str]:
        return read_word_classes(self._doc)

    @cached_property
    def starts(self) -> list[int]:
        return [self._starts[i] for i in self._firsts]

    @cached_property
    def ends(self) -> list[int]:
        return [self._ends[i] for i in self._lasts]

    @cached_property
    def scores(self) -> list[float]:
        return [self._scores[i] or 0.0 for i in self._heads]

    @cached_property
    def content(self) -> list[bool]:
        return [self._content[i] for i in self._heads]

    @cached_property
    def lemmas(self) -> list[str]:
        own, classes = read_lemmas(self._doc), self._classes
        return [
            (own[a] if a == b else lemma_of(self._slice(a, b), classes[b])).lower()
            for a, b in zip(self._firsts, self._lasts, strict=True)
        ]

    def flagged(self) -> list[Word]:
        flags = map(self._flags.__getitem__, self._heads)
        return list(map(self._word, compress(range(len(self)), flags)))
