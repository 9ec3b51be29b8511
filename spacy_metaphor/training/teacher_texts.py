"""The passages that teachers label: short, shuffled, and free of test sentences."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.held_out import HeldOut
from ..encoding.sentences import sentence_ranges
from ..lexicons.wordnet import wordnet_reader

PASSAGE_TOKENS = 400


class TeacherText(NamedTuple):
    source: str
    text: str


def make_passages(
    texts: Iterable[TeacherText], held_out: HeldOut, seed: int = 0
) -> list[TeacherText]:
    """Cut texts at sentence ends, and shuffle the parts so that any shard is a fair sample."""
    passages = [
        TeacherText(source, part)
        for source, text in texts
        for part in _cut(_english().make_doc(text), held_out)
        if part
    ]
    random.Random(seed).shuffle(passages)
    return passages


@cache
def _english() -> Language:
    return spacy.blank("en")


def _cut(doc: Doc, held_out: HeldOut) -> Iterator[str]:
    sentences, size = [], 0
    for start, end in sentence_ranges(doc):
        sentence = doc[start:end].text_with_ws
        if sentence not in held_out:
            sentences.append(sentence)
            size += end - start
        if size >= PASSAGE_TOKENS or end == len(doc):
            yield "".join(sentences).strip()
            sentences, size = [], 0


def wordnet_examples() -> Iterator[TeacherText]:
    """Short examples, many of them of senses that running text seldom has."""
    examples = {text for synset in wordnet_reader().all_synsets() for text in synset.examples()}
    return (TeacherText("wordnet_examples", text) for text in sorted(examples))
