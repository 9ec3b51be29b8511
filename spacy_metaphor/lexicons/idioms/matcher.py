"""Finding where the list's idioms may stand in a Doc."""

from collections.abc import Iterator, Sequence
from itertools import compress, pairwise
from operator import attrgetter
from typing import NamedTuple

from spacy.attrs import LOWER
from spacy.tokens import Doc

from ...encoding.plain import plain_form
from .entries import ALWAYS, MOSTLY_LITERAL, IdiomEntry
from .index import PairIndex
from .patterns import (
    BARRED,
    DOUBTFUL,
    FREE,
    LOOSE,
    MAX_SLOT_WORDS,
    VARIABLE_WORDS,
    Pattern,
    PatternPart,
    is_gap,
    make_patterns,
)
from .spelling import SpeltWord, read_token, split_forms

# Matches of one kind are about as likely to be the idiom, so they share a threshold.
KINDS = ("idiom", "by-context", MOSTLY_LITERAL, "loose", "passive")
_MAX_CACHED_WORDS = 100_000
# The more often an idiom's words meet by chance, the less a match may stray from them.
_MOST_COST = {"by-context": LOOSE, MOSTLY_LITERAL: FREE}


class Proposal(NamedTuple):
    indices: tuple[int, ...]  # Its tokens, without those that fill an object's slot.
    entry: IdiomEntry
    kind: str  # The entry's grade, or the more doubtful "by-context", "loose" or "passive".
    fit: int  # How many words the dictionary form has, less the cost of straying from it.


class IdiomMatcher:
    def __init__(self, entries: Sequence[IdiomEntry]) -> None:
        self._entries = entries
        self._forms = split_forms(entry.form for entry in entries)
        self._index = PairIndex(self._forms, list(map(_can_reorder, entries)))
        self._patterns: dict[int, list[Pattern]] = {}
        self._words: dict[int, SpeltWord | None] = {}

    def propose(self, doc: Doc) -> list[Proposal]:
        """Every match, in the text's order and then the list's. Matches may overlap."""
        read = self._read(doc)
        words = list(filter(None, read))
        matches = {
            (start, idiom, passive): (cost, ranges)
            for idiom, place in self._index.search(map(attrgetter("ids"), words))
            for start, passive, cost, ranges in self._match(idiom, words, place)
        }
        positions = list(compress(range(len(read)), read)) if matches else []
        proposals = []
        for (_, idiom, passive), (cost, ranges) in sorted(matches.items()):
            entry = self._entries[idiom]
            kind = _kind(entry.grade, cost, passive)
            fit = len(self._forms[idiom]) - cost
            indices = [i for a, b in ranges for i in range(positions[a], positions[b - 1] + 1)]
            if _hyphens_fit(entry, doc, indices):
                proposals.append(Proposal(tuple(indices), entry, kind, fit))
        return proposals

    def _read(self, doc: Doc) -> list[SpeltWord | None]:
        if len(self._words) > _MAX_CACHED_WORDS:
            self._words = {}
        known, keys = self._words, doc.to_array(LOWER).tolist()
        for key in set(keys).difference(known):
            known[key] = read_token(doc.vocab.strings[key], self._index.encode)
        return list(map(known.__getitem__, keys))

    def _match(
        self, idiom: int, words: list[SpeltWord], place: int
    ) -> Iterator[tuple[int, bool, int, list[tuple[int, int]]]]:
        """The start, voice, cost and own words of each match that starts near `place`."""
        form = self._forms[idiom]
        starts = range(max(0, place - len(form) - MAX_SLOT_WORDS), place + 2)
        nearby = words[starts.start : place + len(form) + 2 * MAX_SLOT_WORDS]
        if set(form).difference(VARIABLE_WORDS, *map(attrgetter("forms"), nearby)):
            return
        if idiom not in self._patterns:
            self._patterns[idiom] = _patterns_of(self._entries[idiom], form)
        for first, parts, budget, opener, passive in self._patterns[idiom]:
            for start in [i for i in starts if not first.isdisjoint(words[i].forms)]:
                if match := _cheapest(parts, words, start, budget):
                    cost, bounds = match
                    if start and words[start - 1].text in opener:
                        bounds[0] -= 1
                    yield start, passive, cost, _own_ranges(parts, bounds)


def _can_reorder(entry: IdiomEntry) -> bool:
    """Whether to look for a passive, or a moved particle."""
    return entry.verbal and entry.grade != MOSTLY_LITERAL


def _patterns_of(entry: IdiomEntry, words: list[str]) -> list[Pattern]:
    most = _MOST_COST.get(entry.grade, BARRED)
    patterns = make_patterns(words, entry.verbal)[: None if _can_reorder(entry) else 1]
    return [pattern._replace(budget=min(pattern.budget, most)) for pattern in patterns]


def _hyphens_fit(entry: IdiomEntry, doc: Doc, indices: list[int]) -> bool:
    """To "look in" is no "look-in", and "in the red-light district" is not "in the red"."""
    last = indices[-1]
    if "-" in entry.form and entry.grade in _MOST_COST:
        return "-" in plain_form(doc[indices[0] : last + 1].text)
    if doc[last].whitespace_ or last + 2 >= len(doc):
        return True
    return not (doc[last + 1].text_with_ws == "-" and doc[last + 2].is_alpha)


def _kind(grade: str, cost: int, passive: bool) -> str:
    if grade in _MOST_COST:
        return "loose" if passive or cost > DOUBTFUL else grade
    if cost > LOOSE + DOUBTFUL:
        return "loose"
    if passive:
        return "passive"
    return grade if cost <= (DOUBTFUL if grade == ALWAYS else FREE) else "by-context"


def _cheapest(
    parts: Sequence[PatternPart], words: list[SpeltWord], at: int, budget: int
) -> tuple[int, list[int]] | None:
    """The cost of the best match from `at`, and the bounds of its parts."""
    if not parts:
        return 0, [at]
    best = None
    for end, cost in parts[0](words, at):
        if cost <= budget and (rest := _cheapest(parts[1:], words, end, budget - cost)):
            best = (cost + rest[0], [at, *rest[1]])
            budget = best[0] - 1
    return best


def _own_ranges(parts: list[PatternPart], bounds: list[int]) -> list[tuple[int, int]]:
    """The stretches of a match that lie between its gaps."""
    edges = [bounds[0]]
    for part, (start, end) in zip(parts, pairwise(bounds), strict=True):
        if end > start and is_gap(part):
            edges += [start, end]
    edges.append(bounds[-1])
    return [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]
