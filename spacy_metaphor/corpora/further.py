"""The further corpora, which mark stretches of plain text.

- Film reviews in which experts marked every metaphorical phrase (Fuoli et al. 2025).
- Literal and fresh metaphorical "A is B" sentences (Jankowiak 2020).
- The LCC Metaphor Dataset (Mohler et al. 2016): one stretch a sentence, in a stricter scheme.
"""

import re
from ast import literal_eval
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from .files import read_rows, read_xz_lines
from .marked import add_meanings, around, metaphor_doc, phrase_doc

_TAG = re.compile(r"</?node[^>]*>")
_NONSENSE, _METAPHOR = 0, 2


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


def read_lcc(path: Path, english: Language) -> Iterator[Doc]:
    for text, span, label in read_rows(path, {"text": str, "span1": literal_eval, "label": str}):
        yield metaphor_doc(english, *around(text.split(), *span, crop=True), label == "Metaphor")


def read_lcc_meanings(path: Path, english: Language) -> Iterator[Doc]:
    """Metaphors with the target or the source domain that people chose, for scoring only."""
    for _, line in read_xz_lines(path):
        row: Any = srsly.json_loads(line)
        doc = english.make_doc(row["text"])
        meaning = {name: row[name] for name in ("target", "domain") if name in row}
        add_meanings(doc, [row["span"]], [meaning])
        yield doc
