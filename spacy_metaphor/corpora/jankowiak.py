"""Literal and fresh metaphorical "A is B" sentences (Jankowiak 2020)."""

from collections.abc import Iterator
from pathlib import Path

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from .marked import metaphor_doc

_NONSENSE, _METAPHOR = 0, 2


def read_jankowiak(path: Path, english: Language) -> Iterator[Doc]:
    """Only the last word of B is labelled."""
    for row in srsly.read_jsonl(path):
        for text, place, label in zip(
            row["sentences"], row["B_positions"], row["labels"], strict=True
        ):
            if label != _NONSENSE:
                start, end = place
                head = max(start, text.rfind(" ", start, end) + 1, text.rfind("-", start, end) + 1)
                yield metaphor_doc(english, text, (head, end), label == _METAPHOR)
