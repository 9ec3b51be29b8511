"""From each word's probability of being in a phrase to metaphorical phrases and similes."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..attributes.grammar import read_word_classes
from ..attributes.metaphors import Phrase
from ..encoding.sentences import line_breaks
from ..encoding.tokens import Tokens
from ..schema import Floats, Mask
from ..words.hyphens import HYPHENS

METAPHOR, SIMILE = "METAPHOR", "SIMILE"
_MARKER_WORDS = frozenset(map(get_string_id, ("like", "as", "if", "though")))
# The most tokens that a marker has: "as razor-sharp as".
_LONGEST_MARKER = 5
_LONGEST_GAP = 3
_OF = get_string_id("of")
# "As well as" and its kind compare nothing.
_NO_COMPARISON = frozenset({"well", "soon", "long", "far", "much", "many", "such", "same"})


class PhraseFinder:
    """For a batch's tokens and their `probabilities` of being in a phrase.

    thresholds: a model's "bridge" is the least probability, as a share of `threshold`, of function
        words that join two runs into one image. With it, "of" always does: "bed of thorns".
    """

    def __init__(
        self,
        tokens: Tokens,
        probabilities: Floats,
        words: Mask,
        threshold: float,
        thresholds: Mapping[str, float],
    ) -> None:
        self._probabilities, self._words, self._lowers = probabilities, words, tokens.lowers
        self._inside = ((probabilities >= threshold) & words).nonzero()[0].tolist()
        self._bridges = np.zeros_like(words)
        if "bridge" in thresholds:
            is_likely = ~tokens.content_words & (probabilities >= threshold * thresholds["bridge"])
            self._bridges = words & (is_likely | (tokens.lowers == _OF))

    def find(
        self, doc: Doc, first: int, flags: Sequence[bool], classes: Sequence[str] | None
    ) -> list[Phrase]:
        """The runs of words that reach the threshold, if they hold a flagged word.

        first: where the Doc starts in the batch.
        """
        phrases: list[Phrase] = []
        known_classes = cache(lambda: read_word_classes(doc, classes))
        for run in self._runs(doc, first):
            if not any(flags[run[0] : run[-1] + 1]):
                continue
            marker, near = None, self._lowers[first + max(run[0] - 2, 0) : first + run[-1]]
            if not _MARKER_WORDS.isdisjoint(near.tolist()):
                marker = _find_marker(doc, run, phrases[-1].end if phrases else 0, known_classes())
            if marker is None:
                parts = [(run[0], run, METAPHOR)]
            else:
                # "Spread like wildfire" is a metaphor and then a simile.
                before, after = [i for i in run if i < marker], [i for i in run if i >= marker]
                parts = [(run[0], before, METAPHOR), (marker, after, SIMILE)]
            for start, members, label in parts:
                if any(map(flags.__getitem__, members)):
                    score = sum(self._probabilities.item(first + i) for i in members) / len(members)
                    phrases.append(Phrase(start, members[-1] + 1, label, score))
        return phrases

    def _runs(self, doc: Doc, first: int) -> Iterator[list[int]]:
        """A run stays in its sentence, since a blank line or any mark but a hyphen ends it."""
        run: list[int] = []
        start, end = (bisect_left(self._inside, at) for at in (first, first + len(doc)))
        for at in self._inside[start:end]:
            i = at - first
            gap = range(run[-1] + 1 if run else i, i)
            if len(gap) > _LONGEST_GAP or not all(self._crosses(doc, first, j) for j in gap):
                yield run
                run = []
            run.append(i)
        if run:
            yield run

    def _crosses(self, doc: Doc, first: int, i: int) -> bool:
        return self._bridges[first + i] if self._words[first + i] else _joins(doc, i)


def _joins(doc: Doc, i: int) -> bool:
    """Whether a token is a line end, or a hyphen inside a word."""
    text = doc[i].text
    if text in HYPHENS:
        return not (doc[i - 1].whitespace_ or doc[i].whitespace_)
    return text.isspace() and line_breaks(text) < 2


def _find_marker(doc: Doc, run: list[int], free_from: int, classes: Sequence[str]) -> int | None:
    """Where a simile starts: in the run, or at a marker that ends just before it."""
    first = run[0]
    before = first - 1 - (first > 1 and doc[first - 1].is_space and _joins(doc, first - 1))
    for start in range(max(free_from, before - _LONGEST_MARKER + 1), run[-1]):
        end = _marker_end(doc, start, classes)
        if end is not None and before < end <= run[-1]:
            return start
    return None


def _marker_end(doc: Doc, start: int, classes: Sequence[str]) -> int | None:
    """Where a marker that starts here ends: "like", "as if", "as cold as" or "cold as"."""
    ahead = []
    for token in doc[start : start + _LONGEST_MARKER + 1]:
        if not (token.is_punct or token.is_space):
            ahead.append(token)
        elif not (ahead and _joins(doc, token.i)):
            break
    words = [token.lower_ for token in ahead]
    if words[:1] == ["like"]:
        suffix = start and doc[start - 1].text in HYPHENS
        return None if suffix or classes[start] == "VERB" else start + 1
    if words[:2] in (["as", "if"], ["as", "though"]):
        return ahead[1].i + 1
    if words[:1] == ["as"] and "as" in words[2:4] and words[1] not in _NO_COMPARISON:
        return ahead[words.index("as", 2)].i + 1
    if words[1:2] == ["as"] and words[0] not in _NO_COMPARISON:
        return ahead[1].i + 1 if classes[start] == "ADJ" else None
    return None
