"""Finding where the list's idioms may stand in a Doc."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, compress, pairwise
from operator import attrgetter
from typing import NamedTuple

from spacy.attrs import LOWER
from spacy.tokens import Doc

from ...encoding.sentences import line_breaks
from .entries import Entry, bundled_entries
from .patterns import DOUBTFUL, MAX_COST, VARIABLE_WORDS, Part, Pattern, is_gap, make_patterns
from .spelling import Word, read_word, split_forms

# An idiom runs across hyphens, quotes and line ends, but across no other mark than a comma.
_SKIPPED = frozenset({"", "-", '"', "'"})
_STOP = Word(".", frozenset())
_MAX_CACHED_WORDS = 100_000
# A text without punctuation is searched in overlapping stretches, to keep the time linear.
_STRETCH, _OVERLAP = 100, 30


class Proposal(NamedTuple):
    indices: tuple[int, ...]  # Its tokens, without those that fill an object's slot.
    form: str
    kind: str  # The entry's grade, or the more doubtful "by-context", "loose" or "passive".
    verbal: bool
    size: int  # How many words of the dictionary form it must have matched.


class _Idiom:
    def __init__(self, entry: Entry, words: list[str]) -> None:
        self.entry, self.words = entry, words
        self.required = frozenset(words) - VARIABLE_WORDS

    @cached_property
    def patterns(self) -> list[Pattern]:
        return make_patterns(self.words, self.entry.verbal)


class IdiomMatcher:
    """Each idiom is filed under its rarest word, and tried where a clause has all its words."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        forms = split_forms(entry.form for entry in entries)
        counts = Counter(chain.from_iterable(forms))
        counts.update(dict.fromkeys(VARIABLE_WORDS, len(forms)))
        self._filed: dict[str, list[tuple[Entry, list[str]]]] = {}
        for entry, words in zip(entries, forms, strict=True):
            self._filed.setdefault(min(words, key=counts.__getitem__), []).append((entry, words))
        self._idioms: dict[str, list[_Idiom]] = {}
        self._words: dict[int, Word | None] = {}

    def propose(self, doc: Doc) -> list[Proposal]:
        """Every match, in the text's order. Matches may overlap."""
        read = self._read(doc)
        words = list(filter(None, read))
        positions = list(compress(range(len(read)), read))
        proposals = set()
        for start, end in _clauses(words):
            clause = words[start:end]
            present = set().union(*map(attrgetter("forms"), clause))
            for rarest in filter(self._filed.__contains__, present):
                for idiom in self._idioms.get(rarest) or self._prepare(rarest):
                    if idiom.required <= present:
                        proposals.update(_find(idiom, clause, positions[start:end]))
        return sorted(proposals)

    def _prepare(self, rarest: str) -> list[_Idiom]:
        """Left until a text has the word, to keep loading quick."""
        self._idioms[rarest] = [_Idiom(entry, words) for entry, words in self._filed[rarest]]
        return self._idioms[rarest]

    def _read(self, doc: Doc) -> list[Word | None]:
        if len(self._words) > _MAX_CACHED_WORDS:
            self._words = {}
        known, keys = self._words, doc.to_array(LOWER).tolist()
        for key in set(keys).difference(known):
            known[key] = _read_token(doc.vocab.strings[key])
        return list(map(known.__getitem__, keys))


@cache
def bundled_idioms() -> IdiomMatcher:
    return IdiomMatcher(bundled_entries())


def _read_token(text: str) -> Word | None:
    if text.isspace():
        return _STOP if line_breaks(text) > 1 else None
    word = read_word(text)
    if word.text in _SKIPPED:
        return None
    return word if word.text == "," or any(map(str.isalnum, word.text)) else _STOP


def _clauses(words: list[Word]) -> Iterator[tuple[int, int]]:
    stops = [i for i, word in enumerate(words) if word is _STOP]
    for stop, end in pairwise([-1, *stops, len(words)]):
        for start in range(stop + 1, end - 1, _STRETCH):
            yield start, min(start + _STRETCH + _OVERLAP, end)


def _find(idiom: _Idiom, words: list[Word], positions: list[int]) -> Iterator[Proposal]:
    form, grade, verbal = idiom.entry
    for first, parts, opener, passive in idiom.patterns:
        for start in [i for i, word in enumerate(words) if not first.isdisjoint(word.forms)]:
            if match := _cheapest(parts, words, start, MAX_COST):
                cost, bounds = match
                if start and words[start - 1].text in opener:
                    bounds[0] -= 1
                kind = "loose" if cost > DOUBTFUL else "by-context" if cost else grade
                indices = _own_tokens(parts, bounds, positions)
                yield Proposal(
                    indices, form, "passive" if passive else kind, verbal, len(idiom.words)
                )


def _cheapest(
    parts: Sequence[Part], words: list[Word], at: int, budget: int
) -> tuple[int, list[int]] | None:
    """The cost of the best match from `at`, and where each of its parts starts and the last ends."""
    if not parts:
        return 0, [at]
    best = None
    for end, cost in parts[0](words, at):
        if cost <= budget and (rest := _cheapest(parts[1:], words, end, budget - cost)):
            best = (cost + rest[0], [at, *rest[1]])
            budget = best[0] - 1
    return best


def _own_tokens(parts: list[Part], bounds: list[int], positions: list[int]) -> tuple[int, ...]:
    """All tokens from the first word to the last, hyphens too, but for the gaps."""
    tokens = set(range(positions[bounds[0]], positions[bounds[-1] - 1] + 1))
    for part, (start, end) in zip(parts, pairwise(bounds), strict=True):
        if end > start and is_gap(part):
            tokens.difference_update(range(positions[start - 1] + 1, positions[end]))
    return tuple(sorted(tokens))
