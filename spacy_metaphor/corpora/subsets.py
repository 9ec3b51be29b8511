"""Seeded parts of a corpus: folds for cross-validation, and samples."""

import random
from collections.abc import Callable, Sequence

from spacy.tokens import Doc

from ..components import gold
from ..errors import InputError


def split_folds(docs: Sequence[Doc], count: int, seed: int) -> list[tuple[list[Doc], list[Doc]]]:
    """Each fold's (train, test). Copies of a sentence share a fold, so none is on both sides."""
    copies: dict[str, list[int]] = {}
    for i, doc in enumerate(docs):
        copies.setdefault("".join(filter(str.isalnum, doc.text.lower())), []).append(i)
    if not 2 <= count <= len(copies):
        raise InputError(f"Can't make {count} folds of {len(copies)} different sentences.")
    groups = list(copies.values())
    random.Random(seed).shuffle(groups)
    folds: list[set[int]] = [set() for _ in range(count)]
    for group in groups:
        min(folds, key=len).update(group)
    return [
        ([doc for i, doc in enumerate(docs) if i not in fold], [docs[i] for i in sorted(fold)])
        for fold in folds
    ]


def sample_docs(docs: Sequence[Doc], count: int) -> list[Doc]:
    return _sample(docs, count, lambda _: 1)


def sample_tokens(docs: Sequence[Doc], count: int) -> list[Doc]:
    """Whole Docs, up to the one that reaches `count` tokens."""
    return _sample(docs, count, len)


def _sample(docs: Sequence[Doc], size: int, size_of: Callable[[Doc], int]) -> list[Doc]:
    """Always the same Docs, in their order. It grows if that keeps both metaphors and literals.

    A file's first Docs would not do: MOH-X's are all literal.
    """
    chosen, missing = [], {False, True}
    for i in random.Random(0).sample(range(len(docs)), len(docs)):
        if size <= 0 and not missing:
            break
        labels = gold.get_metaphors(docs[i])
        classes = set((labels[labels >= 0] >= 0.5).tolist())
        if size > 0 or classes & missing:
            chosen.append(i)
            size -= size_of(docs[i])
            missing -= classes
    return [docs[i] for i in sorted(chosen)]
