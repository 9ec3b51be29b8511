"""Seeded folds for cross-validation."""

import random
from collections.abc import Sequence

from spacy.tokens import Doc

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
