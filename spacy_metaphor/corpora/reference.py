"""The plain words and sentences that every reader makes, and the reference Doc built from them.

A tokenised corpus has lost its spacing, which is put back as people would write it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..components import gold

# VUA Verb lists some targets more than once. `user_data` keeps the further rows under this key,
# as (token index, label), so that a score can count rows as the papers do.
REPEATS_KEY = "repeated_labels"
TREEBANK_SPELLINGS = {"-LRB-": "(", "-RRB-": ")", "-RRB-/-R": ")", "''": '"', "``": '"'}
OPENS = re.compile(r"[(\[{‘“$]")
CLOSES = re.compile(r"[.,;:!?]+|[)\]}’”%']|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE)


@dataclass
class CorpusWord:
    text: str
    space: bool = True
    lemma: str = ""
    pos: str = ""
    is_metaphor: bool | None = None
    novelty: float | None = None
    repeated_labels: tuple[bool, ...] = ()
    is_truncated: bool = False


@dataclass
class Sentence:
    words: list[CorpusWord]
    starts_paragraph: bool = False
    # (word indices, category); None if the corpus does not label MWEs.
    mwes: list[tuple[list[int], str]] | None = None


def make_doc(vocab: Vocab, sentences: Sequence[Sentence], **metadata: str) -> Doc:
    """Join sentences into a reference Doc, with a blank line between paragraphs."""
    words: list[CorpusWord] = []
    starts = set()
    mwes = []
    for sentence in sentences:
        if words and sentence.starts_paragraph:
            words[-1:] = [
                replace(words[-1], space=False),
                CorpusWord("\n\n", space=False, pos="SPACE"),
            ]
        starts.add(len(words))
        for indices, category in sentence.mwes or ():
            mwes.append(([len(words) + i for i in indices], category))
        words += sentence.words
    words[-1] = replace(words[-1], space=False)
    doc = Doc(
        vocab,
        words=[word.text for word in words],
        spaces=[word.space for word in words],
        lemmas=[word.lemma for word in words],
        pos=[word.pos for word in words],
        sent_starts=[i in starts for i in range(len(words))],
        user_data=dict(metadata),
    )
    _set_labels(doc, words)
    if any(sentence.mwes is not None for sentence in sentences):
        gold.set_mwes(doc, mwes)
    return doc


def _set_labels(doc: Doc, words: Sequence[CorpusWord]) -> None:
    labels = {i: word.is_metaphor for i, word in enumerate(words) if word.is_metaphor is not None}
    if labels:
        gold.set_metaphors(doc, labels)
    novelty = np.array([word.novelty for word in words], dtype=float)
    novelty[[word.is_metaphor is None for word in words]] = np.nan
    if not np.isnan(novelty).all():
        gold.set_novelty(doc, novelty)
    repeats = [(i, label) for i, word in enumerate(words) for label in word.repeated_labels]
    if repeats:
        doc.user_data[REPEATS_KEY] = repeats


def written_words(tokens: Sequence[str]) -> list[CorpusWord]:
    """A word for each token of a benchmark's sentence."""
    tokens = [TREEBANK_SPELLINGS.get(token, token) for token in tokens]
    spaces = natural_spaces(tokens)
    for i in range(1, len(tokens)):
        if tokens[i] == "-":  # TroFi splits hyphenated words, and writes a dash as "--"
            spaces[i - 1] = spaces[i] = False
    return [CorpusWord(token, space) for token, space in zip(tokens, spaces, strict=True)]


def natural_spaces(words: Sequence[str]) -> list[bool]:
    """Say for each word of one sentence whether a space follows it."""
    spaces = [True] * len(words)
    inside_quote = False
    for i, word in enumerate(words):
        opens, closes = bool(OPENS.fullmatch(word)), bool(CLOSES.fullmatch(word))
        if word == '"':
            # A quotation may have begun in an earlier sentence, so a final mark always closes.
            closes = inside_quote or i == len(words) - 1
            opens = inside_quote = not closes
        if opens:
            spaces[i] = False
        if closes and i > 0:
            spaces[i - 1] = False
    return spaces
