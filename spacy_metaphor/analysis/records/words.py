"""A scored Doc's words, as an analyst counts them, and those that a parse ties them to.

A hyphenated word is one. `--near` takes tied words for near, however far they are.
"""

from collections.abc import Iterator

from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc, Token

from ...attributes.grammar import content_mask, read_lemmas, read_word_classes
from ...attributes.storage import read_column
from ...lexicons.lemmas import lemma_of
from ...words.hyphens import find_joints
from ...words.masks import word_mask
from . import Finding, Range, rounded

# Relations that only pass a link on: in "the collapse of the economy", it goes through "of".
_LINKING = frozenset({"prep", "agent", "dative", "pobj", "poss", "compound", "nmod", "conj"})
_MODIFYING = frozenset({"amod", "acl", "relcl", "acl:relcl", "appos", "compound", "nmod", "poss"})
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass"})
_ARGUMENTS = _SUBJECTS | {"dobj", "obj", "obl", "attr", "appos", "amod"}
# A word in one of these relations is said of its head's subject.
_PREDICATES = frozenset({"attr", "acomp", "xcomp", "conj", "oprd", "prep", "pobj", "dobj", "advcl"})
_MOST_STEPS = 3


class Words:
    """Kept as columns, since most outputs want an entry for only one word in ten."""

    def __init__(self, doc: Doc, text: str, offset: int) -> None:
        """`text` is the Doc's, and starts at `offset` in its document."""
        self._doc, self._text, self._offset = doc, text, offset
        self._scores, self._flags, self._novelty, self._domains = (
            read_column(doc, name)
            for name in ("metaphor_score", "is_metaphor", "metaphor_novelty", "metaphor_domain")
        )
        self._content, self._classes = content_mask(doc).tolist(), read_word_classes(doc)
        self._is_parsed = doc.has_annotation("DEP")
        starts, lengths = doc.to_array([IDX, LENGTH]).reshape(-1, 2).T
        self._starts, self._ends = starts.tolist(), (starts + lengths).tolist()
        self._firsts, self._lasts, self._heads = self._group(word_mask(doc).nonzero()[0].tolist())
        self.token_lemmas = own = read_lemmas(doc)
        self.lemmas = [
            (own[a] if a == b else lemma_of(self._slice(a, b), self._classes[b])).lower()
            for a, b in zip(self._firsts, self._lasts, strict=True)
        ]
        self.content_words = sum(map(self._content.__getitem__, self._heads))

    def _group(self, tokens: list[int]) -> tuple[list[int], list[int], list[int]]:
        """Each word's first and last token, and the one whose verdict it takes."""
        joints = {end: start for start, end in find_joints(self._text)}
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

    def __iter__(self) -> Iterator[Finding]:
        return map(self._word, range(len(self._heads)))

    def flagged(self) -> list[Finding]:
        return [self._word(number) for number, i in enumerate(self._heads) if self._flags[i]]

    def _word(self, number: int) -> Finding:
        first, last, head = self._firsts[number], self._lasts[number], self._heads[number]
        return {
            "start": self._offset + self._starts[first],
            "end": self._offset + self._ends[last],
            "word": self._slice(first, last),
            "lemma": self.lemmas[number],
            "word_class": self._classes[head],
            "content_word": self._content[head],
            "novelty": rounded(self._novelty[head]),
            "domain": self._domains[head],
            "score": rounded(self._scores[head]),
            **self.links(first, last),
        }

    def _slice(self, first: int, last: int) -> str:
        return self._text[self._starts[first] : self._ends[last]]

    def links(self, first: int, last: int) -> Finding:
        """Where the words lie that the parse, if there is one, ties these tokens to."""
        if not self._is_parsed:
            return {}
        at = self._offset
        return {"linked": [[at + a, at + b] for a, b in linked_ranges(self._doc, first, last)]}


def linked_ranges(doc: Doc, first: int, last: int) -> list[Range]:
    """Where the words lie that tokens `first` to `last` are said of. Without a parse, nowhere."""
    if not doc[first].dep:
        return []
    linked = {word.i: word for token in doc[first : last + 1] for word in _said_of(token)}
    outside = (word for i, word in sorted(linked.items()) if not first <= i <= last)
    return [(word.idx, word.idx + len(word)) for word in outside if word.pos_ != "ADP"]


def _said_of(token: Token) -> list[Token]:
    """Its arguments, the noun that it modifies, and the subject of which it is predicated."""
    words = [child for child in token.children if child.dep_ in _ARGUMENTS | _LINKING - {"conj"}]
    for _ in range(_MOST_STEPS):
        if token.dep_ in _MODIFYING:
            words.append(token.head)
        if token.dep_ not in _PREDICATES or any(c.dep_ in _SUBJECTS for c in token.children):
            break
        token = token.head
        words += [child for child in token.children if child.dep_ in _SUBJECTS]
    ring = words
    for _ in range(_MOST_STEPS - 1):
        ring = [c for word in ring for c in word.children if c.dep_ in _LINKING | {"amod"}]
        words = words + ring
    return words
