"""A corrected sheet's rows as gold labels, on a text that is rebuilt from their excerpts.

So the documents' own files aren't needed.
"""

import unicodedata
from collections.abc import Callable, Iterable

import numpy as np
from spacy.tokens import Doc

from ...components import gold
from ...errors import InputError
from ...words.masks import word_mask
from ..records import Range
from ..sheets import Line, Offsets, find, locate, locate_target

Tokenizer = Callable[[str], Doc]


def read_word_lines(lines: list[Line], tokenize: Tokenizer) -> Doc:
    """One document's rows, each a word."""
    characters, places = _lay_out(lines, "left", "right")
    for line in lines:
        if not line.at:
            raise InputError(f"{line.place} has no offsets. To add words, export with --all-words.")
    placed = [(places[line.at], line) for line in lines if line.at]
    for at, line in placed:
        before, after = at.start - at.context_start, at.context_end - at.end
        left = _composed(line.cells["left"], before)[:before]
        right = _composed(line.cells["right"], after)
        right = right[max(0, len(right) - after) :]
        for start, piece in ((at.context_start, left), (at.context_end - len(right), right)):
            characters[start : start + len(piece)] = piece
    for at, line in placed:
        # A spreadsheet may have made a date of "3-4": the neighbours' contexts then supply it.
        if len(line.wording) == at.end - at.start:
            characters[at.start : at.end] = line.wording
    doc = tokenize("".join(characters))
    is_word = word_mask(doc)
    labels: dict[int, bool] = {}
    for at, line in placed:
        if line.label is not None:
            tokens = doc.char_span(at.start, at.end, alignment_mode="expand") or ()
            labels.update({token.i: line.label for token in tokens if is_word[token.i]})
    gold.set_metaphors(doc, labels)
    return doc


def read_phrase_lines(lines: list[Line], tokenize: Tokenizer) -> Doc:
    """One document's rows, each a phrase. She may have reworded them, and added her own."""
    characters, places = _lay_out(lines, "context")
    for line in lines:
        if at := line.at and places[line.at]:
            room = at.context_end - at.context_start
            context = _composed(line.cells["context"], room)[:room]
            characters[at.context_start : at.context_start + len(context)] = context
    text, verdicts, kept = "".join(characters), [], []
    for line in lines:
        at, sentence = line.at and places[line.at], line.cells["context"]
        if not at and sentence and not find(sentence, text):
            text = f"{text}\n\n{sentence}" if text else sentence
        own = locate(line, text, at)
        verdicts.append((own, line.label))
        if at and own != at[:2] and line.label is not None:
            verdicts.append((at[:2], False))  # The words that she cut.
        if line.label:
            kept.append((line, own, at.start - line.at.start if at and line.at else 0))
    doc = tokenize(text)
    _set_phrases(doc, verdicts)
    gold.set_meanings(doc, dict(filter(None, (_meaning(doc, text, *each) for each in kept))))
    return doc


def _lay_out(lines: list[Line], *columns: str) -> tuple[list[str], dict[Offsets, Offsets]]:
    """Blank characters to write the excerpts on, and where each excerpt lies among them."""
    if missing := [name for name in columns if name not in lines[0].cells]:
        raise InputError(
            f"it lacks the columns {', '.join(missing)}. Keep those that `annotate` wrote."
        )
    excerpts = (line.at for line in lines if line.at)
    characters: list[str] = []
    places, reached, shift = {}, 0, 0
    for at in sorted(excerpts, key=lambda at: at.context_start):
        if at.context_start > reached:  # Text that no row shows becomes a paragraph break.
            characters += "\n\n" if characters else ""
            shift = len(characters) - at.context_start
        reached = max(reached, at.context_end)
        characters += " " * (reached + shift - len(characters))
        places[at] = at.moved(shift)
    return characters, places


def _composed(cell: str, room: int) -> str:
    """A cell outgrows its offsets if it was saved with accents apart from their letters."""
    return unicodedata.normalize("NFC", cell) if len(cell) >= room else cell


def _meaning(
    doc: Doc, text: str, line: Line, at: Range, shift: int
) -> tuple[Range, gold.GoldMeaning] | None:
    """The model's vividness is a fraction, so only a whole number is the user's."""
    if not (span := doc.char_span(*at, alignment_mode="expand")):
        return None
    wanted = line.given("target")
    target = gold.NO_TARGET if wanted == "" else None
    if wanted and (found := locate_target(line, text, at, shift)):
        word = doc.char_span(*found, alignment_mode="expand")
        target = word.end - 1 if word else None
    elif wanted and wanted != line.cells.get("model_target"):  # That may lie past the excerpt.
        raise InputError(f'{line.place}: the target "{wanted}" is not in the row\'s context.')
    vividness = line.number("vividness", 1, 3)
    vividness = vividness if vividness in (1, 2, 3) else None
    meaning = gold.GoldMeaning(line.given("domain"), target, line.given("target_domain"), vividness)
    return (span.start, span.end), meaning


def _set_phrases(doc: Doc, verdicts: Iterable[tuple[Range, bool | None]]) -> None:
    """Words that no row covers stay unlabelled: the sheet may list only some phrases."""
    read, phrases = np.zeros(len(doc), dtype=bool), set()
    for (start, end), label in verdicts:
        if label is not None and (span := doc.char_span(start, end, alignment_mode="expand")):
            read[span.start : span.end] = True
            if label:
                phrases.add((span.start, span.end))
    gold.set_phrases(doc, phrases, labelled=read)
