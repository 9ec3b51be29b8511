"""The GCN's graphs: one a sentence, so that cost is linear in a Doc's length."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np
from spacy.attrs import HEAD, SENT_START
from spacy.tokens import Doc

from ..attributes.expressions import get_mwes, has_mwe_tags
from ..encoding.pieces import Ints
from ..encoding.windows import MAX_SENTENCE
from ..errors import InputError
from ..schema import Mask

Edges = tuple[tuple[int, int], ...]


class Graphs(NamedTuple):
    """Sentences padded to one length.

    tokens: [sentence, place], each token's index through all the Docs; -1 for padding.
    adjacency: [branch, sentence, place, place], for dependencies and then MWEs.
    targets: the wanted words, as indices into the flattened `tokens`.
    """

    tokens: Ints
    adjacency: Mask
    targets: Ints


class _Sentence(NamedTuple):
    first_token: int
    wanted: Mask
    adjacency: list[Mask]


def adjacency_matrix(size: int, edges: Edges) -> Mask:
    """A of equation 1: undirected, with self-loops."""
    matrix = np.eye(size, dtype=bool)
    ones, others = np.array(edges, dtype=np.int64).reshape(-1, 2).T
    matrix[ones, others] = matrix[others, ones] = True
    return matrix


def build_graphs(
    docs: Sequence[Doc],
    masks: Sequence[Mask],
    *,
    mwes: bool,
    least_fill: float = 0.0,
    size: int = 4096,
) -> Iterator[Graphs]:
    """The sentences that hold a wanted word, in groups of like length.

    least_fill: a sentence shorter than this share of its group's longest begins a new group.
    size: the most tokens in a group, padding included.
    """
    sentences: list[_Sentence] = []
    first_token = 0
    for doc, mask in zip(docs, masks, strict=True):
        if mask.any():
            sentences += _sentences(doc, mask, first_token, mwes)
        first_token += len(doc)
    sentences.sort(key=lambda sentence: -len(sentence.wanted))
    group: list[_Sentence] = []
    for sentence in sentences:
        longest = len((group or [sentence])[0].wanted)
        is_full = (len(group) + 1) * longest > size
        if is_full or len(sentence.wanted) < least_fill * longest:
            yield _pad(group)
            group = []
        group.append(sentence)
    if group:
        yield _pad(group)


def _sentences(doc: Doc, mask: Mask, first_token: int, mwes: bool) -> Iterator[_Sentence]:
    if not doc.has_annotation("DEP"):
        raise InputError(
            "The GCN needs a dependency parse, and this Doc has none. Add the detector to a "
            'pipeline with a parser, such as spacy.load("en_core_web_sm"), after that parser.'
        )
    if mwes and not has_mwe_tags(doc):
        raise InputError(
            "The MWE-aware GCN needs an mwe_tagger, and none has seen this Doc. Call "
            'nlp.add_pipe("mwe_tagger") before you add the detector.'
        )
    offsets, opens = doc.to_array([HEAD, SENT_START]).astype(np.int64).T
    heads = (offsets + np.arange(len(doc))).tolist()
    partners: dict[int, list[int]] = {}
    for mwe in get_mwes(doc) if mwes else ():
        for one, other in combinations(mwe.tokens, 2):
            partners.setdefault(one.i, []).append(other.i)

    bounds = sorted({0, *np.flatnonzero(opens == 1).tolist(), len(doc)})
    starts = [at for start, end in pairwise(bounds) for at in range(start, end, MAX_SENTENCE)]
    for start, end in pairwise([*starts, len(doc)]):
        if mask[start:end].any():
            nodes = range(start, end)
            links = [[(i, heads[i]) for i in nodes]]
            if mwes:
                links.append([(i, j) for i in nodes for j in partners.get(i, ())])
            inside = (
                tuple((i - start, j - start) for i, j in each if j in nodes) for each in links
            )
            adjacency = [adjacency_matrix(len(nodes), edges) for edges in inside]
            yield _Sentence(first_token + start, mask[start:end], adjacency)


def _pad(sentences: list[_Sentence]) -> Graphs:
    longest = sentences[0]
    shape = (len(sentences), len(longest.wanted))
    tokens, wanted = np.full(shape, -1), np.zeros(shape, dtype=bool)
    adjacency = np.zeros((len(longest.adjacency), *shape, shape[1]), dtype=bool)
    for row, sentence in enumerate(sentences):
        size = len(sentence.wanted)
        tokens[row, :size] = np.arange(size) + sentence.first_token
        wanted[row, :size] = sentence.wanted
        adjacency[:, row, :size, :size] = sentence.adjacency
    return Graphs(tokens, adjacency, np.flatnonzero(wanted))
