"""The words inside one token. spaCy leaves "soared,—and" and "sank.it" whole."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from spacy.lang.tokenizer_exceptions import emoticons

_PATH = r"""[^\s<>"“”—]*"""
# A country's ending makes an address unless it is a common word: "bbc.co.uk", but "sank.it".
_SHORT_WORDS = "am|an|as|at|be|by|do|go|he|if|in|is|it|me|my|no|of|oh|ok|on|or|so|to|up|us|we"
_ENDING = rf"(?:com|org|net|edu|gov|mil|int|info|biz|html?|pdf|(?!(?:{_SHORT_WORDS})\b)[a-z]{{2}})"
# These have letters or digits, and are no words.
_NON_WORD = rf"""
    (?:https?://|ftp://|\bwww\.){_PATH}
    | (?<![\w.+-]) \w[\w.+-]* @ [\w-]+(?:\.[\w-]+)+
    | (?<![\w.-]) (?:\w[\w-]*\.)+ (?: [a-z]{{2,}}(?::\d+)?/{_PATH} | {_ENDING}\b )
    | (?<!\w) @\w+ (?:@[\w-]+(?:\.[\w-]+)+)?
    | \d\ufe0f?\u20e3 | [ℹⓂ]\ufe0f?
"""
# Combining accents, soft hyphens and invisible characters belong to their word.
_MARK = r"(?:[^\w\u0300-\u036f\xad\u200b\u200c\u2060\ufeff]|_)"
_NON_WORD_OR_MARKS = re.compile(rf"(?P<non_word>{_NON_WORD}) | (?:(?!@\w){_MARK})+", re.VERBOSE)
_NEVER_IN_A_WORD = re.compile(r"""[\s—―!?;"“”«»…|~\u2600-\u27bf\U0001f000-\U0001faff]|--|\.\.""")
# These may stand alone in a word or number: "rock-solid", "o'clock", "AT&T", "sh*t".
_JOINERS = frozenset("-‐‑'’`´_&*$·")
_NOTE_MARK = re.compile(r"[.,;:!?]?\[\d|[.,;:!?][⁰¹²³⁴-⁹]")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")


class Part(NamedTuple):
    text: str
    is_word: bool


@lru_cache(maxsize=2**16)
def is_joined(text: str) -> bool:
    """Whether a token holds a word together with something that is no part of it."""
    parts = split_token(text)
    return len(parts) > 1 and any(part.is_word for part in parts)


def split_token(text: str) -> list[Part]:
    """Cut a text into its words and what lies between them. Most tokens are one part."""
    if text in emoticons:
        return [Part(text, False)]
    if text.isalpha() and text.isascii():
        return [Part(text, True)]
    gaps = list(_gaps(text))
    bounds = pairwise([0, *(at for gap in gaps for at in gap), len(text)])
    return [
        Part(text[start:end], i % 2 == 0 and any(map(str.isalnum, text[start:end])))
        for i, (start, end) in enumerate(bounds)
        if start < end
    ]


def _gaps(text: str) -> Iterator[tuple[int, int]]:
    for found in _NON_WORD_OR_MARKS.finditer(text):
        if found["non_word"] or _divides(text, *found.span()):
            yield found.span()


def _divides(text: str, start: int, end: int) -> bool:
    """Whether a run of marks ends a word. None does in "U.S.", "10:30", "friend(s)" or "f**k"."""
    marks = text[start:end]
    if _NOTE_MARK.match(text, start):
        return False
    if _NEVER_IN_A_WORD.search(marks):
        return True
    before = _TWO_LETTERS.fullmatch(text[max(0, start - 2) : start])
    after = _TWO_LETTERS.match(text, end)
    if "–" in marks:  # A dash, but for ranges of numbers.
        return not (marks == "–" and text[start - 1 : start].isdigit())
    if start == 0:  # A bullet, but for "'tis" and ".com".
        return bool(after) and marks not in ("'", "’", "‘", ".")
    if end == len(text):  # A stray mark, but for "etc.", "goin'" and a hyphen at a line end.
        return bool(before) and not _JOINERS.union(".+").issuperset(marks)
    if text[end] == "@" or ("," in marks and (before or after)):
        return True
    # "I" and "a" are words too, as in "soared:I".
    one_letter = text[end : end + 2].rstrip("'’") in ("I", "i", "a")
    return bool(before and (after or one_letter)) and marks not in _JOINERS
