"""The field's own tables: a row gives a sentence, the index of a word in it, and maybe a label."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from spacy.parts_of_speech import IDS as UNIVERSAL_POS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from ..reading.opening import open_text
from ..reading.tables import TABLE_SUFFIXES, MissingColumn, Row, find_column, read_table
from ..reading.tables.delimited import read_delimited
from .reference import CorpusWord, Sentence, make_doc, written_words

# `user_data` keeps a Doc's rows under this key, as (token index, row number, cells).
ITEMS_KEY = "items"

# Each column's names, the surest first: in MelBERT's files, "index" is the sentence's id.
SENTENCE = ("sentence", "text", "context")
INDEX = ("word_index", "w_index", "verb_idx", "v_index", "word_idx", "target_index", "index")
LABEL = ("label", "gold", "is_metaphor", "metaphor")

_LABELS = {
    **dict.fromkeys(("1", "1.0", "1,0", "true", "yes", "metaphor", "metaphorical"), True),
    **dict.fromkeys(("0", "0.0", "0,0", "false", "no", "literal"), False),
}
_DELIMITED = (".csv", ".tsv", ".txt")
_WHOLE_NUMBER = re.compile(r"\s*(\d{1,9})(?:[.,]0)?\s*")
# A tokenised sentence in quotation marks, which count as words.
_QUOTATION = re.compile(r'(?<![^\t\n])" [^"\t\n]* "(?![^\t\n])')


def is_table(name: str | Path) -> bool:
    return Path(name).suffix.lower() in (*TABLE_SUFFIXES, *_DELIMITED)


def holds_targets(path: Path) -> bool:
    """False for the other files that hold labels: a concordance, CoNLL columns or Docs."""
    try:
        row = next(_read_rows(path), {}) if is_table(path) else {}
    except InputError:
        return False
    return bool(find_column(row, INDEX)) and not find_column(row, ["context_start"])


def read_targets(path: Path, vocab: Vocab, *, need_labels: bool = True) -> list[Doc]:
    """A Doc for each sentence. A repeated target gets a copy of it, so that every row counts."""
    if not path.is_file():
        raise InputError(f"{path} is missing.")
    try:
        rows = list(_read_rows(path))
        if not rows:
            raise InputError("it has no rows.")
        docs = _make_docs(rows, vocab)
        if need_labels and not any(doc.spans for doc in docs):
            raise InputError(f"it has no labels. Give them in a column named {LABEL[0]}.")
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return docs


def target_doc(sentence: str, index: int, vocab: Vocab) -> Doc:
    """The Doc of one unlabelled row."""
    return _make_docs([{SENTENCE[0]: sentence, INDEX[0]: str(index)}], vocab)[0]


def _make_docs(rows: Sequence[Row], vocab: Vocab) -> list[Doc]:
    columns = dict.fromkeys(chain.from_iterable(rows))
    sentence, index, label, lemma, pos = (
        find_column(columns, names) or ""
        for names in (SENTENCE, INDEX, LABEL, ("lemma", "verb"), ("pos",))
    )
    if not index:
        raise MissingColumn(INDEX, columns)
    copies: Counter[tuple[str, int]] = Counter()
    sentences: dict[tuple[str, int], tuple[list[CorpusWord], list]] = {}
    for number, row in enumerate(rows, start=1):
        tokens, place = row.get(sentence, "").split(), f"data row {number}"
        i = _parse_index(row.get(index, ""), len(tokens))
        if i is None:
            raise InputError(
                f'{place} has the {index} "{row.get(index, "")}", but its sentence has '
                f"{len(tokens)} words. Indices count whitespace-separated words, from 0."
            )
        text = " ".join(tokens)
        copies[text, i] += 1
        if (key := (text, copies[text, i])) not in sentences:
            sentences[key] = written_words(tokens), []
        words, items = sentences[key]
        tag = row.get(pos, "").strip().upper()
        words[i].is_metaphor = _parse_label(row.get(label, ""), place)
        words[i].lemma = row.get(lemma, "").strip()
        words[i].pos = tag if tag in UNIVERSAL_POS else ""
        items.append((i, number, {name: str(cell) for name, cell in row.items()}))
    docs = []
    for words, items in sentences.values():
        docs.append(make_doc(vocab, [Sentence(words)]))
        docs[-1].user_data[ITEMS_KEY] = items
    return docs


def _parse_index(cell: str, words: int) -> int | None:
    match = _WHOLE_NUMBER.fullmatch(cell)
    return int(match[1]) if match and int(match[1]) < words else None


def _parse_label(cell: str, place: str) -> bool | None:
    value = cell.strip().casefold()
    if value and value not in _LABELS:
        raise InputError(f'{place} has the label "{cell}". Use 1, 0 or an empty cell.')
    return _LABELS.get(value)


def _read_rows(path: Path) -> Iterator[Row]:
    if path.suffix.lower() not in _DELIMITED:
        yield from read_table(path, SENTENCE)
        return
    with open_text(path.open("rb")) as file:
        text = file.read().lstrip("\n")
    if "\t" in text:
        text = _QUOTATION.sub(r'""\g<0>""', text)
        top, _, rest = text.partition("\n")
        # VUA-20's header has spaces where its rows have tabs.
        if "\t" not in top and all(find_column(top.split(), each) for each in (SENTENCE, INDEX)):
            text = "\t".join(top.split()) + "\n" + rest
    try:
        yield from read_delimited(io.StringIO(text), SENTENCE)
    except MissingColumn:
        yield from _name_by_content(_read_headless(text))


def _read_headless(text: str) -> list[Row]:
    lines = [line for line in text.split("\n", 200)[:200] if line.strip()]
    separator, width = "\t", lines[0].count("\t") + 1
    if width == 1:
        widths = {each: min(map(len, csv.reader(lines, delimiter=each))) for each in ";|,"}
        separator, width = max(widths.items(), key=lambda pair: pair[1])
    names = [f"column_{number}" for number in range(1, width + 1)]
    return list(read_delimited(io.StringIO(f"{separator.join(names)}\n{text}"), names[:1]))


def _name_by_content(rows: list[Row]) -> list[Row]:
    """Sentences have the most words, indices fit them, and labels are only ever 0 or 1."""
    columns = list(rows[0]) if rows else []
    sentence = max(columns, key=lambda c: sum(len(row[c].split()) for row in rows), default="")
    sizes = [len(row[sentence].split()) for row in rows]
    labels = [c for c in columns if all(_parse_index(row[c], 2) is not None for row in rows)]
    indices = [
        c
        for c in columns
        if c not in labels
        and all(_parse_index(row[c], n) is not None for row, n in zip(rows, sizes, strict=True))
    ]
    if len(indices) != 1 or len(labels) > 1:
        raise InputError(
            "its columns can't be told apart. Add a header that names them: "
            f"{SENTENCE[0]}, {INDEX[0]} and {LABEL[0]}. Indices count words from 0."
        )
    names = {sentence: SENTENCE[0], indices[0]: INDEX[0], **dict.fromkeys(labels, LABEL[0])}
    return [{names.get(column, column): cell for column, cell in row.items()} for row in rows]
