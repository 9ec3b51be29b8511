"""A sheet with one row for each word, whose labels the user has corrected."""

import unicodedata
from collections.abc import Callable

from spacy.tokens import Doc

from ...components import gold
from ...reading.tables import Row
from ...words import word_mask
from .excerpts import lay_out, parse_offsets, require_columns
from .verdicts import parse_label


def read_word_rows(rows: dict[str, Row], tokenize: Callable[[str], Doc]) -> Doc:
    """One document's rows, each under the name by which to report a mistake in it."""
    lines = []
    for place, row in rows.items():
        require_columns(row, "left", "word", "right")
        lines.append((parse_offsets(row, place), row, parse_label(row["label"], place)))
    characters, places = lay_out(at for at, _, _ in lines)
    lines = [(places[at], row, label) for at, row, label in lines]
    for at, row, _ in lines:
        before, after = at.start - at.context_start, at.context_end - at.end
        left, right = _composed(row["left"], before)[:before], _composed(row["right"], after)
        right = right[max(0, len(right) - after) :]
        for start, piece in ((at.context_start, left), (at.context_end - len(right), right)):
            characters[start : start + len(piece)] = piece
    for at, row, _ in lines:
        # A spreadsheet may have made a date of "3-4": the neighbours' contexts then supply it.
        if len(row["word"]) == at.end - at.start:
            characters[at.start : at.end] = row["word"]
    doc = tokenize("".join(characters))
    is_word = word_mask(doc)
    labels: dict[int, bool] = {}
    for at, _, label in lines:
        if label is not None:
            tokens = doc.char_span(at.start, at.end, alignment_mode="expand") or ()
            labels.update({token.i: label for token in tokens if is_word[token.i]})
    gold.set_metaphors(doc, labels)
    return doc


def _composed(cell: str, room: int) -> str:
    """A cell outgrows its offsets if it was saved with accents apart from their letters."""
    return unicodedata.normalize("NFC", cell) if len(cell) >= room else cell
