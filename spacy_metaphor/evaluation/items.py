"""A pipeline's verdict on each item, beside the item's own columns."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Token

from ..corpora.targets import INDEX, ITEMS_KEY, SENTENCE, target_doc
from ..pipelines import find_detector
from ..reading.tables import Row
from .predictions import Table, make_examples, predict_items


class Item(NamedTuple):
    """`number` is its row in the user's table, or 0 if it comes from none."""

    number: int
    gold: bool | None
    predicted: bool
    score: float
    cells: Row


def list_items(table: Table, references: Sequence[Doc]) -> list[Item]:
    own = {
        (d, i): (number, cells)
        for d, doc in enumerate(references)
        for i, number, cells in doc.user_data.get(ITEMS_KEY, ())
    }
    items = []
    for row in table:
        d, i = int(row.doc), int(row.token)
        number, cells = own.get((d, i)) or (0, _describe(references[d][i]))
        gold = bool(row.truth) if row.is_labelled else None
        items.append(Item(number, gold, bool(row.flagged), float(row.score), cells))
    return items


def _describe(token: Token) -> Row:
    sentence = token.sent if token.doc.has_annotation("SENT_START") else token.doc[:]
    before = token.doc[sentence.start : token.i]
    return {
        SENTENCE[0]: " ".join(word for each in sentence for word in each.text.split()),
        INDEX[0]: str(sum(len(each.text.split()) for each in before)),
        "word": token.text,
    }


def score_word(nlp: Language, sentence: str, index: int) -> Item:
    """The verdict on `sentence.split()[index]`, as `evaluate` gives it for a table's row."""
    detector = find_detector(nlp)
    docs = [target_doc(sentence, index, nlp.vocab)]
    return list_items(predict_items(nlp, detector, make_examples(nlp, docs)), docs)[0]
