"""Users' own labels as reference Docs to train on."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...attributes.storage import read_column
from ...components import gold
from ...components.gold.labels import PHRASE_KEY
from ...corpora.docbin import read_docs
from ...errors import InputError
from ...reading.opening import open_text
from ...words.masks import word_mask
from ...words.tokenizer import WordTokenizer
from ..sheets import Line, read_sheet
from .columns import read_columns
from .excerpts import read_phrase_lines, read_word_lines


def read_labelled(path: str | Path, nlp: Language) -> list[Doc]:
    """One reference Doc for each source document. Words with no label stay unlabelled.

    `path` is a sheet of words or phrases with a corrected `label` column (.csv, .tsv, .xlsx),
    a .spacy file, or anything else: CoNLL-style columns.
    """
    path = Path(path)
    suffix = path.suffix.lower()
    try:
        if suffix == ".spacy":
            docs = _from_docbin(path, nlp)
        elif suffix in (".csv", ".xlsx") or (suffix == ".tsv" and _has_concordance_header(path)):
            docs = _from_sheet(path, nlp)
        else:
            docs = read_columns(path, nlp)
        labelled = list(filter(_has_labels, docs))
        if not labelled:
            raise InputError("no word in it has a label.")
    except InputError as error:
        raise InputError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from error
    return labelled


def _has_concordance_header(path: Path) -> bool:
    with open_text(path.open("rb")) as file:
        return "context_start" in file.read(5000).casefold()


def _has_labels(doc: Doc) -> bool:
    return bool(doc.spans.get(PHRASE_KEY)) or not np.isnan(gold.get_metaphors(doc)).all()


def _from_sheet(path: Path, nlp: Language) -> Iterator[Doc]:
    by_source = defaultdict[str, list[Line]](list)
    for line in read_sheet(path):
        if line.unit == "idioms":
            raise InputError("training takes a sheet of words or of phrases, not of idioms.")
        by_source[line.source].append(line)
    tokenize = WordTokenizer(nlp.tokenizer)  # As `annotate` cut the text.
    for source, lines in by_source.items():
        doc = (read_phrase_lines if lines[0].unit == "phrases" else read_word_lines)(
            lines, tokenize
        )
        doc.user_data["id"] = source
        yield doc


def _from_docbin(path: Path, nlp: Language) -> Iterator[Doc]:
    for doc in read_docs(path, nlp.vocab):
        flags, scores = read_column(doc, "is_metaphor"), read_column(doc, "metaphor_score")
        # Gold spans mark literal words too. Without those, the corrected flags are the labels.
        if not (gold.get_metaphors(doc) == 0).any() and (any(flags) or any(scores)):
            gold.set_metaphors(
                doc, {i: bool(flags[i]) for i in word_mask(doc).nonzero()[0].tolist()}
            )
        yield doc
