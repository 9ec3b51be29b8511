"""From a derived word back to the one that it was made from: "craziness" to "crazy"."""

import re
from collections.abc import Iterator

from ..lemmas import lemma_of

# Each ending, the word class that it is added to, and what it may have replaced.
_ENDINGS = (
    ("iness", "ADJ", ("y",)),
    ("ness", "ADJ", ("",)),
    ("ically", "ADJ", ("ic", "ical")),
    ("ily", "ADJ", ("y",)),
    ("bly", "ADJ", ("ble",)),
    ("ly", "ADJ", ("",)),
    ("ity", "ADJ", ("e", "")),
    ("ing", "VERB", ("e", "")),
    ("ied", "VERB", ("y",)),
    ("ed", "VERB", ("e", "")),
    ("er", "VERB", ("e", "")),
    ("able", "VERB", ("e", "")),
    ("ment", "VERB", ("",)),
    ("ation", "VERB", ("ate", "e", "")),
    ("like", "NOUN", ("",)),
    ("less", "NOUN", ("",)),
    ("ful", "NOUN", ("",)),
    ("ish", "NOUN", ("e", "")),
    ("ous", "NOUN", ("e", "")),
    ("ism", "NOUN", ("e", "")),
    ("ize", "NOUN", ("e", "")),
    ("ise", "NOUN", ("e", "")),
    ("y", "NOUN", ("e", "")),
    ("s", "NOUN", ("",)),
)
_PREFIXES = ("un", "re", "over", "under", "out", "non")
# The lexicon spells most words as Americans do.
_BRITISH = re.compile(r"(?<=\w\wo)u(?=r$)|(?<=\w{3}[iy])s(?=e$)|(?<=[bt])re$")
_AMERICAN = {"u": "", "s": "z", "re": "er"}
# Shorter stems are mostly chance: "remit" is not made from "mit".
_SHORTEST = 4


def stems_of(word: str, word_class: str) -> Iterator[tuple[str, str]]:
    """What respelling, or taking off one ending or prefix, could leave; with its word class."""
    if word_class == "ADJ":  # It may be a participle, as "frozen" is.
        yield lemma_of(word, "VERB"), "VERB"
    if british := _BRITISH.search(word):
        yield word[: british.start()] + _AMERICAN[british[0]] + word[british.end() :], word_class
    for ending, stem_class, replaced in _ENDINGS:
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            stems = [stem + each for each in replaced]
            if "e" in replaced and stem[-1:] == stem[-2:-1]:  # "Foggy" is from "fog".
                stems.append(stem[:-1])
            if len(stem) + len(replaced[0]) >= _SHORTEST:
                yield from ((each, stem_class) for each in stems)
    for prefix in _PREFIXES:
        if word.startswith(prefix) and len(word) - len(prefix) >= _SHORTEST:
            yield word.removeprefix(prefix), word_class
