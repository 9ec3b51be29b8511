"""A sheet with one row for each phrase. The user may relabel rows, reword them and add her own."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ...components import gold
from ...encoding.sentences import sentence_starts
from ...errors import InputError
from ...reading.tables import Row
from .excerpts import Offsets, lay_out, parse_offsets, require_columns
from .verdicts import parse_label

_QUOTES = str.maketrans("‘’“”", "''\"\"")  # She types straight ones where the text has curly ones.


class _Verdict(NamedTuple):
    start: int  # In characters of the rebuilt text.
    end: int
    label: bool | None


def read_phrase_rows(rows: dict[str, Row], tokenize: Callable[[str], Doc]) -> Doc:
    """One document's rows, each under the name by which to report a mistake in it."""
    written = {}
    for place, row in rows.items():
        require_columns(row, "context")
        if row["context_start"] or row["context_end"]:
            written[place] = parse_offsets(row, place)
    characters, places = lay_out(written.values())
    for place, at in written.items():
        at = places[at]
        context = rows[place]["context"][: at.context_end - at.context_start]
        characters[at.context_start : at.context_start + len(context)] = context
    text, verdicts = "".join(characters), []
    for place, row in rows.items():
        label, own = parse_label(row["label"], place), None
        if place in written:
            own = places[written[place]]
        elif not row["label"]:
            label = True  # Why else would she add it?
        if own and (not row["phrase"] or _fits(row["phrase"], text[own.start : own.end])):
            verdicts.append(_Verdict(own.start, own.end, label))
        elif row["phrase"]:
            text, start, end = _locate(row, own, text, place)
            verdicts.append(_Verdict(start, end, label))
            if own and label is not None:
                verdicts.append(_Verdict(own.start, own.end, False))  # The words that she cut.
    doc = tokenize(text)
    _set_gold(doc, verdicts)
    return doc


def _pattern(words: str) -> str:
    return r"\s+".join(map(re.escape, words.translate(_QUOTES).split()))


def _fits(phrase: str, text: str) -> bool:
    return phrase.split() == text.split()


def _find(phrase: str, text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    pattern = rf"(?<!\w){_pattern(phrase)}(?!\w)"
    matches = re.finditer(pattern, text[start:end].translate(_QUOTES), re.IGNORECASE)
    return [(start + match.start(), start + match.end()) for match in matches]


def _locate(row: Row, own: Offsets | None, text: str, place: str) -> tuple[str, int, int]:
    """The text, longer if the row brings a sentence of its own, and where the phrase is in it."""
    phrase = row["phrase"]
    if own and (near := _find(phrase, text, own.context_start, own.context_end)):
        return text, *min(near, key=lambda at: abs(at[0] - own.start) + abs(at[1] - own.end))
    found = _find(phrase, text)
    if not own and row["context"]:
        if not _find(row["context"], text):
            text = f"{text}\n\n{row['context']}".removeprefix("" if text else "\n\n")
        found = _find(phrase, text, *_find(row["context"], text)[0])
    if len(found) != 1:
        trouble = f"occurs {len(found)} times in" if found else "is not in"
        raise InputError(
            f'{place}: "{phrase}" {trouble} the text that the sheet shows. Check its spelling, or '
            "give its sentence in the context column, with the row's offsets left empty."
        )
    return text, *found[0]


def _set_gold(doc: Doc, verdicts: list[_Verdict]) -> None:
    """She has read each sentence that has a labelled row, so its other words are in no phrase."""
    bounds = [*sentence_starts(doc), len(doc)]
    read, undecided = np.zeros((2, len(doc)), dtype=bool)
    phrases = set()
    for start, end, label in verdicts:
        span = doc.char_span(start, end, alignment_mode="expand")
        if not span:
            continue
        if label is None:
            undecided[span.start : span.end] = True
            continue
        first = bounds[bisect_right(bounds, span.start) - 1]
        read[first : bounds[bisect_left(bounds, span.end)]] = True
        if label:
            phrases.add((span.start, span.end))
    gold.set_phrases(doc, phrases, labelled=read & ~undecided)
