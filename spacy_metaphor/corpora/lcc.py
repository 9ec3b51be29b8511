"""The LCC Metaphor Dataset (Mohler et al. 2016): one stretch a sentence, in a stricter scheme."""

from ast import literal_eval
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from .files import read_rows
from .marked import around, metaphor_doc


def read_lcc(path: Path, english: Language) -> Iterator[Doc]:
    for text, span, label in read_rows(path, {"text": str, "span1": literal_eval, "label": str}):
        yield metaphor_doc(english, *around(text.split(), *span, crop=True), label == "Metaphor")
