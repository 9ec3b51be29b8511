"""The LCC Metaphor Dataset (Mohler et al. 2016): one stretch a sentence, in a stricter scheme."""

from ast import literal_eval
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from .files import read_rows, read_xz_lines
from .marked import add_meanings, around, metaphor_doc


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
