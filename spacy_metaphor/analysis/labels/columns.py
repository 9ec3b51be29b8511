"""Labels with one word on each line: CoNLL-U, and plainer columns."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ...components import gold
from ...errors import InputError
from ...reading.opening import open_text
from ...reading.tables import fold
from ..sheets import LABELS, parse_label

_CONLLU_LABEL = re.compile(r"(?:^|\|)Metaphor=([^|]*)")


def read_columns(path: Path, nlp: Language) -> Iterator[Doc]:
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
        elif line.startswith("# ") and not (len(cells) == 2 and cells[1].casefold() in LABELS):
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
