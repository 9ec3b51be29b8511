"""The passages that teachers label: short, shuffled, and free of test sentences."""

import random
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import spacy
from spacy.tokens import Doc

from ..encoding.sentences import sentence_starts

PASSAGE_TOKENS = 400
# A sentence that shares so many words in a row with a test sentence counts as a copy of it.
COPIED_RUN = 6


class Passage(NamedTuple):
    source: str
    text: str


class HeldOut:
    """Test sentences, which a student must not see even with a teacher's labels."""

    def __init__(self, docs: Iterable[Doc] = ()) -> None:
        self._runs = {run for doc in docs for sentence in doc.sents for run in _runs(sentence.text)}

    def __contains__(self, sentence: str) -> bool:
        return not self._runs.isdisjoint(_runs(sentence))


def _runs(sentence: str) -> set[str]:
    words = re.findall(r"\w+", sentence.lower())
    starts = range(max(1, len(words) - COPIED_RUN + 1))
    return {" ".join(words[i : i + COPIED_RUN]) for i in starts} - {""}


def make_passages(texts: Iterable[Passage], held_out: HeldOut, seed: int = 0) -> list[Passage]:
    """Cut texts at sentence ends, and shuffle the parts so that any shard is a fair sample."""
    tokenizer = spacy.blank("en").tokenizer
    passages = [
        Passage(source, part)
        for source, text in texts
        for part in _cut(tokenizer(text), held_out)
        if part
    ]
    random.Random(seed).shuffle(passages)
    return passages


def _cut(doc: Doc, held_out: HeldOut) -> Iterator[str]:
    sentences, size = [], 0
    for start, end in pairwise([*sentence_starts(doc), len(doc)]):
        sentence = doc[start:end].text_with_ws
        if sentence not in held_out:
            sentences.append(sentence)
            size += end - start
        if size >= PASSAGE_TOKENS or end == len(doc):
            yield "".join(sentences).strip()
            sentences, size = [], 0


def wordnet_examples() -> Iterator[Passage]:
    """Short examples, many of them of senses that running text seldom has."""
    from ..lexicon import load_wordnet

    examples = {text for synset in load_wordnet().all_synsets() for text in synset.examples()}
    return (Passage("wordnet_examples", text) for text in sorted(examples))
