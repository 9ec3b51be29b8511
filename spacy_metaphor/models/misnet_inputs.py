"""MisNet's left and right inputs (equations 1 and 2), and which rows make each of its vectors."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import repeat
from typing import NamedTuple

import numpy as np
from spacy.glossary import GLOSSARY
from spacy.strings import get_string_id
from spacy.tokens import Doc, Token

from ..encoding.pieces import Encoding, Ints, PieceTokenizer
from ..encoding.plain import plain_form
from ..encoding.sentences import sentence_ranges
from ..encoding.windows import varied_sizes
from ..errors import InputError
from ..lexicons.lemmas import inflections
from ..lexicons.usages import Lexicon
from ..schema import OUTPUTS
from .settings import MisNetSettings

# The paper's four input features.
GLOBAL, LOCAL, TARGET, POS = range(4)
# With `usage_table`: the tags, and the word whose right input gives h_POS to those with no usage.
CLASSES = OUTPUTS["word_class"].labels
STAND_IN = "something"

_CLAUSE_MARKS = frozenset(map(get_string_id, [",", ".", "!", "?", ";", ":", "...", "…", "—", "--"]))
_MAX_USAGE_PIECES = 64
# Published MisNet copies a sentence for each target, so this bounds its memory.
_TARGETS_AT_ONCE = 1024


class RightInput(NamedTuple):
    """All that the right input depends on. The POS and the usage may be empty."""

    word: str
    pos: str
    usage: str


class Side(NamedTuple):
    """Sequences for one side of the encoder, with a feature for every piece.

    Pooling `encoding` gives `size` vectors.
    """

    encoding: Encoding
    features: Ints
    size: int


class Batch(NamedTuple):
    """For each target: its token, counting through the Docs, and where its vectors are.

    h_t and h_c are rows of the pooled left side. `entry` indexes `entries`, which are distinct.
    """

    tokens: Ints
    left: Side
    h_t: Ints
    h_c: Ints
    entries: list[RightInput]
    entry: Ints


class _SideBuilder:
    def __init__(self) -> None:
        self._sequences: list[Ints] = []
        self._features: list[Ints] = []
        self._spans: list[tuple[int, int]] = []
        self._start = self._end = 0

    def add(self, ids: Ints, features: Ints) -> None:
        self._sequences.append(ids)
        self._features.append(features)
        self._start, self._end = self._end, self._end + len(ids)

    def mean(self, start: int, end: int) -> int:
        """Ask for the mean of some rows of the latest sequence. Gives that vector's index."""
        self._spans.append((self._start + start, end - start))
        return len(self._spans) - 1

    def build(self) -> Side:
        starts, counts = np.array(self._spans, dtype=np.int64).T
        vectors = np.repeat(np.arange(len(counts)), counts)
        rows = np.arange(len(vectors)) + (starts - counts.cumsum() + counts)[vectors]
        weights = (1 / counts[vectors]).astype(np.float32)
        encoding = Encoding(self._sequences, rows, vectors, weights)
        return Side(encoding, np.concatenate(self._features), len(counts))


class _BatchBuilder:
    def __init__(self) -> None:
        self.left = _SideBuilder()
        self.targets: list[tuple[int, int, int, int]] = []
        self._entries: dict[RightInput, int] = {}

    def add(self, token: int, h_t: int, h_c: int, entry: RightInput) -> None:
        self.targets.append((token, h_t, h_c, self._entries.setdefault(entry, len(self._entries))))

    def build(self) -> Batch:
        tokens, h_t, h_c, entry = np.array(self.targets, dtype=np.int64).T.copy()
        return Batch(tokens, self.left.build(), h_t, h_c, list(self._entries), entry)


class _Target(NamedTuple):
    """A word, and its rows and its sentence's rows within a window."""

    i: int
    rows: tuple[int, int]
    sentence_rows: tuple[int, int]
    entry: RightInput


class MisNetInputs:
    def __init__(
        self, tokenizer: PieceTokenizer, lexicon: Lexicon, settings: MisNetSettings
    ) -> None:
        self.tokenizer = tokenizer
        self.lexicon = lexicon
        self.settings = settings

    def batches(
        self, docs: Sequence[Doc], masks: Sequence[np.ndarray], *, is_train: bool
    ) -> Iterator[Batch]:
        """The left inputs: a sentence for each target, or in a single pass a window for all."""
        window = self.settings.window
        sizes = varied_sizes(window) if window and is_train else repeat(window or 0)
        batch, first_token = _BatchBuilder(), 0
        for doc, mask in zip(docs, masks, strict=True):
            for ids, owners, targets in self._windows(doc, mask, sizes):
                if window is not None:
                    batch.left.add(ids, np.full(len(ids), GLOBAL))
                contexts: dict[tuple[int, int], int] = {}
                for target in targets:
                    if window is None:
                        batch.left.add(ids, _left_features(doc, owners, target))
                        h_c = batch.left.mean(0, len(ids))
                    elif (h_c := contexts.get(target.sentence_rows, -1)) < 0:
                        h_c = contexts[target.sentence_rows] = batch.left.mean(
                            *target.sentence_rows
                        )
                    h_t = batch.left.mean(*target.rows)
                    batch.add(first_token + target.i, h_t, h_c, target.entry)
                if len(batch.targets) >= _TARGETS_AT_ONCE and not is_train:
                    yield batch.build()
                    batch = _BatchBuilder()
            first_token += len(doc)
        if batch.targets:
            yield batch.build()

    def right_side(self, entries: Sequence[RightInput]) -> Side:
        """Pools to h_b and h_POS for each entry in turn."""
        side = _SideBuilder()
        for entry in entries:
            ids, features, word_end, pos_end = _right_input(self.tokenizer, entry)
            side.add(ids, features)
            side.mean(1, word_end)
            side.mean(word_end + 1, pos_end)
        return side.build()

    def _windows(
        self, doc: Doc, mask: np.ndarray, sizes: Iterator[int]
    ) -> Iterator[tuple[Ints, Ints, list[_Target]]]:
        """Each window that holds a target: its pieces, each piece's token, and the targets."""
        if not mask.any():
            return
        self._check(doc, mask)
        windows, rows, tokens, _ = self.tokenizer.encode([doc], sizes)
        first_rows = np.cumsum([0, *map(len, windows)])
        owners = np.full(first_rows[-1], -1)
        owners[rows] = tokens
        # Token i holds rows[places[i] : places[i + 1]].
        places = np.searchsorted(tokens, np.arange(len(doc) + 1)).tolist()
        window_of = (np.searchsorted(first_rows, rows, side="right") - 1).tolist()
        inner_rows = (rows - first_rows[window_of]).tolist()

        targets: dict[int, list[_Target]] = {}
        for start, end in sentence_ranges(doc):
            wanted = (np.flatnonzero(mask[start:end]) + start).tolist()
            sentence = doc[start:end].text if wanted and self.settings.basic_usage else ""
            first, last = places[start], places[end] - 1
            for i in wanted:
                if places[i] == places[i + 1]:
                    continue
                at = window_of[places[i]]
                # A very long sentence is cut over several windows.
                sentence_rows = (
                    inner_rows[first] if window_of[first] == at else 1,
                    inner_rows[last] + 1 if window_of[last] == at else len(windows[at]) - 1,
                )
                own_rows = inner_rows[places[i]], inner_rows[places[i + 1] - 1] + 1
                target = _Target(i, own_rows, sentence_rows, self.entry(doc, i, sentence))
                targets.setdefault(at, []).append(target)
        for at, found in targets.items():
            yield windows[at], owners[first_rows[at] : first_rows[at + 1]], found

    def entry(self, doc: Doc, i: int, sentence: str) -> RightInput:
        token = doc[i]
        if not self.settings.usage_table:
            return self.right_input(token.text, token.lemma_, token.pos_, sentence)
        # As `UsageTable.find` does: by the form, in lower case or with a capital.
        tag, form, pieces = word_class(token), plain_form(token.text).lower(), self.tokenizer.pieces
        lemma = form if (form, tag) in self.lexicon else _lemmas(doc.lang_).get((form, tag), "")
        entry = self.right_input(lemma, lemma, tag, sentence)
        if entry.usage and pieces(token.text) in (pieces(form), pieces(form.capitalize())):
            return entry
        return RightInput(STAND_IN, entry.pos, "")

    def right_input(self, word: str, lemma: str, tag: str, sentence: str = "") -> RightInput:
        # An uncased encoder reads "Flood" as "flood", so one entry serves both.
        pieces = self.tokenizer.pieces
        word = word.lower() if pieces(word.lower()) == pieces(word) else word
        return RightInput(word, self.shown_tag(tag), self.lexicon.basic_usage(lemma, tag, sentence))

    def shown_tag(self, tag: str) -> str:
        """The universal tag whose name the right input spells out."""
        return tag.replace("OTHER", "X") if self.settings.pos else ""

    def _check(self, doc: Doc, mask: np.ndarray) -> None:
        needs_pos = self.settings.pos or self.settings.basic_usage
        if needs_pos and not doc.has_annotation("POS"):
            raise InputError(
                "MisNet needs parts of speech, and this Doc has none. Put the tok2vec, tagger, "
                "attribute_ruler and lemmatizer of en_core_web_sm before the detector, as "
                "misnet.cfg does."
            )
        # An attribute_ruler alone gives a few words lemmas.
        needs_lemmas = self.settings.basic_usage and not self.settings.usage_table
        if needs_lemmas and not doc.to_array("LEMMA")[mask].all():
            raise InputError(
                "MisNet looks up basic usages by lemma, and this Doc lacks lemmas. Put the "
                "lemmatizer of en_core_web_sm before the detector, as misnet.cfg does."
            )


def word_class(token: Token) -> str:
    return token.pos_ if token.pos_ in CLASSES else "OTHER"


@cache
def _lemmas(language: str) -> dict[tuple[str, str], str]:
    listed = inflections(language).items()
    return {(form, tag): lemma for (lemma, tag), forms in listed for form in forms}


def _left_features(doc: Doc, owners: Ints, target: _Target) -> Ints:
    """The target, its clause, and all the rest."""
    first, last = owners[1], owners[-2]
    start = end = target.i
    while start > first and doc[start - 1].orth not in _CLAUSE_MARKS:
        start -= 1
    while end < last and doc[end + 1].orth not in _CLAUSE_MARKS:
        end += 1
    features = np.where((start <= owners) & (owners <= end), LOCAL, GLOBAL)
    features[slice(*target.rows)] = TARGET
    return features


@lru_cache(maxsize=2**16)
def _right_input(tokenizer: PieceTokenizer, entry: RightInput) -> tuple[Ints, Ints, int, int]:
    """[CLS] word [SEP] POS [SEP] usage [SEP], its features, and where the word and POS end."""
    word = tokenizer.pieces(entry.word)
    pos, usage = (
        [piece for part in re.findall(r"'?\w+|\S", text) for piece in tokenizer.pieces(part)]
        for text in (GLOSSARY.get(entry.pos, ""), entry.usage)
    )
    ids, features = [tokenizer.start_id], [GLOBAL]
    for pieces, feature in ((word, TARGET), (pos, POS), (usage[:_MAX_USAGE_PIECES], LOCAL)):
        if pieces:
            ids += [*pieces, tokenizer.end_id]
            features += [feature] * len(pieces) + [GLOBAL]
    return np.array(ids), np.array(features), 1 + len(word), 2 + len(word) + len(pos)
