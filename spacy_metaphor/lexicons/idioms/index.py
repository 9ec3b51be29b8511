"""Which idioms are worth trying where. It runs on every word of every text, so it must be quick.

Each idiom is filed under a pair of its words: the rarest, and a neighbour. NumPy looks up all the
pairs of nearby words in a text at once.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from ...words.function_words import FUNCTION_WORDS
from .patterns import SLOT_WORDS, VARIABLE_WORDS

_IDS_PER_WORD = 4
# The most words that a pair may stand apart.
_REACH = 8
# A word has an id for each listed word that it fits, so the search looks more ids ahead than that.
_AHEAD = np.arange(1, 13)
_TABLE_SIZE = 1 << 18
# Ids that stand for no word, for the last words to look ahead at.
_PADDING = array("i", [1] * len(_AHEAD)).tobytes()


class PairIndex:
    def __init__(self, forms: Sequence[list[str]], reordered: Sequence[bool]) -> None:
        self._forms, self._reordered = forms, reordered
        self._counts = Counter(chain.from_iterable(forms))
        # The list is a poor guide to how common these are in a text.
        self._counts.update(dict.fromkeys(FUNCTION_WORDS, len(forms)))
        self._counts.update(dict.fromkeys(VARIABLE_WORDS, 2 * len(forms)))
        self._ids = {word: number for number, word in enumerate(self._counts, start=2)}
        self._by_rarest: dict[str, list[int]] = {}
        for idiom, words in enumerate(forms):
            self._by_rarest.setdefault(min(words, key=self._counts.__getitem__), []).append(idiom)
        self._filed: set[str] = set()
        self._by_pair: dict[int, list[int]] = {}
        self._reach = np.zeros(_TABLE_SIZE, dtype=np.uint8)

    def encode(self, forms: Iterable[str]) -> bytes:
        """A text's word as `search` takes it: the ids of the list's words that it fits."""
        listed = sorted(filter(self._ids.__contains__, forms))
        for word in listed:
            # Idioms are filed when a text first has their rarest word, to keep loading quick.
            if word not in self._filed:
                for idiom in self._by_rarest.get(word, ()):
                    self._file(idiom, word)
                self._filed.add(word)
        ids = [*map(self._ids.__getitem__, listed), *[0] * _IDS_PER_WORD]
        return array("i", ids[:_IDS_PER_WORD]).tobytes()

    def _file(self, idiom: int, rarest: str) -> None:
        words = self._forms[idiom]
        at = words.index(rarest)
        others = [i for i in range(len(words)) if i != at]
        fixed = [i for i in others if words[i] not in VARIABLE_WORDS]
        neighbours = [i for i in fixed if i < at][-1:] + [i for i in fixed if i > at][:1]
        other = min(neighbours or others, key=lambda i: (self._counts[words[i]], abs(i - at)))
        first, second = sorted((at, other))
        pairs, reach = [(first, second)], second - first
        if self._reordered[idiom]:
            pairs, reach = [(first, second), (second, first)], _REACH
        elif not SLOT_WORDS.isdisjoint(words[first:second]):
            reach = _REACH
        elif not FUNCTION_WORDS.issuperset(words):
            reach += 3
        for a, b in pairs:
            code = self._ids[words[a]] * (len(self._ids) + 2) + self._ids[words[b]]
            self._by_pair.setdefault(code, []).append(idiom)
            self._reach[code % _TABLE_SIZE] = max(reach, self._reach[code % _TABLE_SIZE])

    def search(self, encoded: Iterable[bytes]) -> Iterator[tuple[int, int]]:
        """Each idiom whose pair the words hold, with the place of the pair's earlier word."""
        slots = np.frombuffer(b"".join(encoded) + _PADDING, dtype=np.int32)
        (filled,) = slots.nonzero()
        ids, places = slots[filled].astype(np.int64), filled // _IDS_PER_WORD
        size = len(ids) - len(_AHEAD)
        ahead = np.arange(size)[:, None] + _AHEAD
        codes = ids[:size, None] * (len(self._ids) + 2) + ids[ahead]
        # Unsigned, so that a word's distance of 0 from itself wraps round to a huge one.
        gaps = (places[ahead] - (places[:size, None] + 1)).view(np.uint64)
        rows, columns = (gaps < self._reach[codes & (_TABLE_SIZE - 1)]).nonzero()
        for place, code in zip(places[rows].tolist(), codes[rows, columns].tolist(), strict=True):
            for idiom in self._by_pair.get(code, ()):
                yield idiom, place
