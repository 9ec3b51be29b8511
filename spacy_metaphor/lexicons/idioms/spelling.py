"""One spelling for the words of the list and of a text, and the list's words that a word fits."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...encoding.plain import plain_form
from ...encoding.sentences import line_breaks
from ...words.function_words import FUNCTION_WORDS
from ..lemmas import all_lemmas

_BRITISH = re.compile(r"our(?<=\w{3}our)|re(?<=\w[tb]re)(?=s?\b)|ce(?<=[cf]ence)|ey(?<=\bgrey)")
_AMERICAN = {"our": "or", "re": "er", "ce": "se", "ey": "ay"}
# The halves of contractions, as spaCy cuts them, and other ways to write a word.
_IN_FULL = {"n't": "not", "nt": "not", "ca": "can", "wo": "will", "'ll": "will", "&": "and"}
_IN_FULL |= {"'ve": "have", "'em": "them", "upon": "on", "round": "around"}
_IN_FULL |= dict.fromkeys(("am", "are", "was", "were", "'m", "'re"), "is")
# An idiom runs across hyphens, quotes and line ends. Any other mark but a comma reads as STOP.
_SKIPPED = frozenset({"", "-", '"', "'"})
STOP = "."
_CLITIC = re.compile(r"n't\b|'(?:s|re|m|ve|ll|d)\b|,")
# spaCy leaves "o'clock", "'em" and "24/7" whole.
_OTHER_MARKS = re.compile(r"[^\w\s,&'/]|/(?!\d)|'(?!\w)|'(?<!\w')(?!em\b)")


class SpeltWord(NamedTuple):
    text: str
    # The text, its lemmas in any class, and their forms in -s: "dropped" fits "the penny drops".
    forms: frozenset[str]
    ids: bytes  # The forms, for the index.


def _respell(text: str) -> str:
    return _BRITISH.sub(lambda found: _AMERICAN[found[0]], text)


def split_forms(forms: Iterable[str]) -> list[list[str]]:
    """Each idiom's words and commas, cut as spaCy cuts a text, without the hyphens."""
    # As one text, which is several times quicker than form by form.
    text = _respell("".join(f"{form}\n" for form in forms).lower())
    text = text.replace("cannot", "can not").replace(";", ",")
    text = _CLITIC.sub(r" \g<0> ", _OTHER_MARKS.sub(" ", text))
    return [[_IN_FULL.get(word, word) for word in line.split()] for line in text.split("\n")[:-1]]


def read_token(text: str, encode: Callable[[Iterable[str]], bytes]) -> SpeltWord | None:
    """A token in lower case as the matcher sees it, or None if an idiom may run across it."""
    if not (text.isalpha() and text.isascii()):
        blank_line = text.isspace() and line_breaks(text) > 1
        text = plain_form(text)
        if text in _SKIPPED and not blank_line:
            return None
        if text not in (",", "&") and not any(map(str.isalnum, text)):
            return SpeltWord(STOP, frozenset(), encode(()))
    text = _IN_FULL.get(text, text)
    lemmas = all_lemmas(text)
    forms = {text, *lemmas, *[f"{lemma}s" for lemma in lemmas - FUNCTION_WORDS]}
    if "be" in lemmas:
        forms |= {"is", "'s"}
    if (respelt := _respell(text)) != text:
        forms = set(map(_respell, forms))
    return SpeltWord(respelt, frozenset(forms), encode(forms))
