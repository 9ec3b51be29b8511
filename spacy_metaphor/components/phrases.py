"""From each word's probability of being in a phrase to metaphorical phrases and similes."""

from collections.abc import Iterator, Sequence

from spacy.attrs import LOWER
from spacy.strings import get_string_id
from spacy.tokens import Doc

from ..attributes import Phrase
from ..attributes.grammar import get_word_class
from ..encoding.sentences import line_breaks
from ..schema import Floats
from ..words.hyphens import HYPHENS
from .base import Mask

METAPHOR, SIMILE = "METAPHOR", "SIMILE"
_MARKER_WORDS = frozenset(map(get_string_id, ("like", "as", "if", "though")))
# The most tokens that a marker has: "as razor-sharp as".
_LONGEST_MARKER = 5
# "As well as" and its kind compare nothing.
_NO_COMPARISON = frozenset({"well", "soon", "long", "far", "much", "many", "such", "same"})


def find_phrases(
    doc: Doc, probabilities: Floats, words: Mask, flags: Sequence[bool], threshold: float
) -> list[Phrase]:
    """The runs of words that reach the threshold, if they hold a flagged word."""
    phrases: list[Phrase] = []
    inside = (probabilities >= threshold) & words
    lowers = doc.to_array(LOWER).tolist() if inside.any() else []
    for run in _runs(doc, inside, words):
        if not any(flags[run[0] : run[-1] + 1]):
            continue
        marker = None
        if not _MARKER_WORDS.isdisjoint(lowers[max(run[0] - 2, 0) : run[-1]]):
            marker = _find_marker(doc, run, free_from=phrases[-1].end if phrases else 0)
        if marker is None:
            parts = [(run[0], run, METAPHOR)]
        else:
            # "Spread like wildfire" is a metaphor and then a simile.
            before, after = [i for i in run if i < marker], [i for i in run if i >= marker]
            parts = [(run[0], before, METAPHOR), (marker, after, SIMILE)]
        for start, members, label in parts:
            if any(map(flags.__getitem__, members)):
                score = sum(map(probabilities.item, members)) / len(members)
                phrases.append(Phrase(start, members[-1] + 1, label, score))
    return phrases


def _runs(doc: Doc, inside: Mask, words: Mask) -> Iterator[list[int]]:
    """A run stays in its sentence, since a blank line or any mark but a hyphen ends it."""
    run: list[int] = []
    for i in inside.nonzero()[0].tolist():
        gap = range(run[-1] + 1 if run else i, i)
        if gap and (len(gap) > 2 or any(words[j] or not _joins(doc, j) for j in gap)):
            yield run
            run = []
        run.append(i)
    if run:
        yield run


def _joins(doc: Doc, i: int) -> bool:
    """Whether a token is a line end, or a hyphen inside a word."""
    text = doc[i].text
    if text in HYPHENS:
        return not (doc[i - 1].whitespace_ or doc[i].whitespace_)
    return text.isspace() and line_breaks(text) < 2


def _find_marker(doc: Doc, run: list[int], free_from: int) -> int | None:
    """Where a simile starts: in the run, or at a marker that ends just before it."""
    first = run[0]
    before = first - 1 - (first > 1 and doc[first - 1].is_space and _joins(doc, first - 1))
    for start in range(max(free_from, before - _LONGEST_MARKER + 1), run[-1]):
        end = _marker_end(doc, start)
        if end is not None and before < end <= run[-1]:
            return start
    return None


def _marker_end(doc: Doc, start: int) -> int | None:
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
        return None if suffix or get_word_class(ahead[0]) == "VERB" else start + 1
    if words[:2] in (["as", "if"], ["as", "though"]):
        return ahead[1].i + 1
    if words[:1] == ["as"] and "as" in words[2:4] and words[1] not in _NO_COMPARISON:
        return ahead[words.index("as", 2)].i + 1
    if words[1:2] == ["as"] and words[0] not in _NO_COMPARISON:
        return ahead[1].i + 1 if get_word_class(ahead[0]) == "ADJ" else None
    return None
