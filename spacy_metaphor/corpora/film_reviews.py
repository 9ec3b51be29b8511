"""Film reviews in which experts marked every metaphorical phrase (Fuoli et al. 2025)."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from .files import read_rows
from .marked import phrase_doc

_TAG = re.compile(r"</?node[^>]*>")


def read_film_reviews(path: Path, english: Language) -> Iterator[tuple[str, Doc]]:
    """By id, every third review is test data, and every ninth is dev data."""
    rows = sorted(read_rows(path, {"textid": str, "metaphor_tagged_text_with_type": str}))
    for number, (_, tagged) in enumerate(rows):
        text, phrases = "", []
        for i, part in enumerate(_TAG.split(tagged)):
            if i % 2:
                phrases.append((len(text), len(text) + len(part.rstrip())))
            text += part
        split = "test" if number % 3 == 0 else "dev" if number % 9 == 1 else "train"
        yield split, phrase_doc(english, text, phrases)
