"""The passages that teachers label: short, shuffled, and free of test sentences."""

import random
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import spacy
from spacy.tokens import Doc

from ..encoding.sentences import sentence_ranges
from ..errors import InputError, require_extra

PASSAGE_TOKENS = 400
# A sentence that shares so many words in a row with a test sentence counts as a copy of it.
COPIED_RUN = 6
# MOH-X's sentences are WordNet's short examples, lightly edited.
COPIED_WORDNET_RUN = 4


class Passage(NamedTuple):
    source: str
    text: str


class HeldOut:
    """Test sentences, which a student must not see even with a teacher's labels."""

    def __init__(self, docs: Iterable[Doc] = (), run: int = COPIED_RUN) -> None:
        self._run = run
        self._known = {run for doc in docs for each in doc.sents for run in self._runs(each.text)}

    def __contains__(self, sentence: str) -> bool:
        return not self._known.isdisjoint(self._runs(sentence))

    def _runs(self, sentence: str) -> set[str]:
        words = re.findall(r"\w+", sentence.lower())
        starts = range(max(1, len(words) - self._run + 1))
        return {" ".join(words[i : i + self._run]) for i in starts} - {""}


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
    for start, end in sentence_ranges(doc):
        sentence = doc[start:end].text_with_ws
        if sentence not in held_out:
            sentences.append(sentence)
            size += end - start
        if size >= PASSAGE_TOKENS or end == len(doc):
            yield "".join(sentences).strip()
            sentences, size = [], 0


def wordnet_examples() -> Iterator[Passage]:
    """Short examples, many of them of senses that running text seldom has."""
    require_extra("train", "nltk")
    from nltk.corpus import wordnet

    try:
        examples = {text for synset in wordnet.all_synsets() for text in synset.examples()}
    except LookupError as error:
        raise InputError("WordNet is missing. Run `python -m nltk.downloader wordnet`.") from error
    return (Passage("wordnet_examples", text) for text in sorted(examples))
