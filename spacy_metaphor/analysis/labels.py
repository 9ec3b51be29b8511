"""Users' own labels as reference Docs to train on."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..attributes import read_column
from ..components import gold
from ..corpora.docbin import read_docs
from ..errors import InputError
from ..words import is_word
from .reading.tables import Row, fold, read_table
from .reading.text import open_text
from .writing.spreadsheet import unescape

_YES = ("1", "1.0", "1,0", "yes", "y", "true", "m", "metaphor", "b-metaphor", "i-metaphor")
_NO = ("0", "0.0", "0,0", "no", "n", "false", "l", "literal", "o")
_LABELS = {
    **dict.fromkeys(_YES, True),
    **dict.fromkeys(_NO, False),
    **dict.fromkeys(("", "_", "?")),
}
_OFFSETS = ("start", "end", "context_start", "context_end")
_CONLLU_LABEL = re.compile(r"(?:^|\|)Metaphor=([^|]*)")


def parse_label(cell: str, place: str) -> bool | None:
    """True for a metaphor, False for a literal word, None for no verdict."""
    try:
        return _LABELS[cell.strip().casefold()]
    except KeyError:
        raise InputError(
            f'{place} has the label "{cell}". Use 1 for a metaphor, 0 for a literal word, '
            "or leave it empty."
        ) from None


def read_labelled(path: str | Path, nlp: Language) -> list[Doc]:
    """One reference Doc for each source document. Words with no label stay unlabelled.

    `path` is a concordance with a corrected `label` column (.csv, .tsv, .xlsx), a .spacy file,
    or anything else: CoNLL-style columns.
    """
    path = Path(path)
    suffix = path.suffix.lower()
    try:
        if suffix == ".spacy":
            docs = _from_docbin(path, nlp)
        elif suffix in (".csv", ".xlsx") or (suffix == ".tsv" and _has_concordance_header(path)):
            docs = _from_concordance(path, nlp)
        else:
            docs = _from_columns(path, nlp)
        labelled = [doc for doc in docs if not np.isnan(gold.get_metaphors(doc)).all()]
        if not labelled:
            raise InputError("no word in it has a label.")
    except InputError as error:
        raise InputError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from error
    return labelled


def _has_concordance_header(path: Path) -> bool:
    with open_text(path.open("rb")) as file:
        return "context_start" in file.read(5000).casefold()


class _Line(NamedTuple):
    start: int
    end: int
    context_start: int
    context_end: int
    left: str
    word: str
    right: str
    label: bool | None


def _from_concordance(path: Path, nlp: Language) -> Iterator[Doc]:
    by_source = defaultdict(list)
    for number, row in enumerate(read_table(path, ["label"]), start=1):
        row = {fold(column): cell for column, cell in row.items()}
        line = _parse_line(row, f"data row {number}")
        by_source[unescape(row["source"].strip())].append(line)
    for source, lines in by_source.items():
        doc = _rebuild(lines, nlp)
        doc.user_data["id"] = source
        yield doc


def _parse_line(row: Row, place: str) -> _Line:
    if missing := [name for name in ("source", *_Line._fields) if name not in row]:
        raise InputError(
            f"it lacks the columns {', '.join(missing)}. Keep those that `annotate` wrote."
        )
    try:
        start, end, first, last = (int(float(row[name].replace(",", "."))) for name in _OFFSETS)
    except (ValueError, OverflowError):
        start = end = first = last = -1
    if not 0 <= first <= start < end <= last <= first + 100_000:
        raise InputError(f"{place} has damaged offsets. Keep {', '.join(_OFFSETS)} as written.")
    left, word, right = (unescape(row[name].strip()) for name in ("left", "word", "right"))
    return _Line(start, end, first, last, left, word, right, parse_label(row["label"], place))


def _rebuild(lines: list[_Line], nlp: Language) -> Doc:
    """Lay each line back at its offsets, so that the source file isn't needed."""
    characters: list[str] = []
    placed, reached, shift = [], 0, 0
    for line in sorted(lines, key=lambda line: line.context_start):
        if line.context_start > reached:  # Text that no line shows becomes a paragraph break.
            characters += "\n\n" if characters else ""
            shift = len(characters) - line.context_start
        reached = max(reached, line.context_end)
        characters += " " * (reached + shift - len(characters))
        left = line.left[: line.start - line.context_start]
        right = line.right[max(0, len(line.right) - (line.context_end - line.end)) :]
        for at, piece in ((line.context_start, left), (line.context_end - len(right), right)):
            characters[at + shift : at + shift + len(piece)] = piece
        placed.append((line.start + shift, line.end + shift, line))
    for start, end, line in placed:
        # A spreadsheet may have made a date of "3-4": the neighbours' contexts then supply it.
        if len(line.word) == end - start:
            characters[start:end] = line.word
    doc = nlp.tokenizer("".join(characters))
    labels: dict[int, bool] = {}
    for start, end, line in placed:
        if line.label is not None:
            tokens = doc.char_span(start, end, alignment_mode="expand") or ()
            labels.update({token.i: line.label for token in tokens if is_word(token)})
    gold.set_metaphors(doc, labels)
    return doc


def _from_columns(path: Path, nlp: Language) -> Iterator[Doc]:
    with open_text(path.open("rb")) as file:
        lines = file.read().split("\n")
    for sentences in _parse_columns(lines):
        tokens = [token for sentence in sentences for token in sentence]
        if tokens:
            words, spaces, labels = zip(*tokens, strict=True)
            starts = [i == 0 for sentence in sentences for i in range(len(sentence))]
            doc = Doc(nlp.vocab, list(words), list(spaces), sent_starts=list(starts))
            gold.set_metaphors(doc, {i: v for i, v in enumerate(labels) if v is not None})
            yield doc


_Sentence = list[tuple[str, bool, bool | None]]  # Each word, its space and its label.


def _parse_columns(lines: Iterable[str]) -> list[list[_Sentence]]:
    """Documents of sentences. Where nothing marks documents, each sentence is one."""
    documents: list[list[_Sentence]] = [[[]]]
    for number, line in enumerate(lines, start=1):
        cells = [cell.strip() for cell in line.split("\t")] if "\t" in line else line.split()
        if line.startswith(("# newdoc", "-DOCSTART-")):
            documents.append([[]])
        elif not any(cells):
            documents[-1].append([])
        elif line.startswith("# ") and not (len(cells) == 2 and cells[1].casefold() in _LABELS):
            continue
        elif len(cells) >= 10:  # CoNLL-U. Its ranges and empty nodes are not words.
            if cells[0].isdigit():
                match = _CONLLU_LABEL.search(cells[9])
                label = parse_label(match[1] if match else "", f"line {number}")
                documents[-1][-1].append((cells[1], "SpaceAfter=No" not in cells[9], label))
        elif len(cells) < 2 or not cells[0]:
            raise InputError(f"line {number} needs a word, then a tab or space, then its label.")
        elif fold(cells[-1]) != "label":  # Not a header.
            numbered = len(cells) > 2 and cells[0] == str(len(documents[-1][-1]) + 1)
            label = parse_label(cells[-1], f"line {number}")
            documents[-1][-1].append((cells[numbered] or cells[0], True, label))
    return documents if len(documents) > 1 else [[sentence] for sentence in documents[0]]


def _from_docbin(path: Path, nlp: Language) -> Iterator[Doc]:
    for doc in read_docs(path, nlp.vocab):
        flags, scores = read_column(doc, "is_metaphor"), read_column(doc, "metaphor_score")
        # Gold spans mark literal words too. Without those, the corrected flags are the labels.
        if not (gold.get_metaphors(doc) == 0).any() and (any(flags) or any(scores)):
            gold.set_metaphors(doc, {t.i: bool(flags[t.i]) for t in doc if is_word(t)})
        yield doc
