"""Undoing typography, so that text from a PDF reads as the clean text does."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from .sentences import line_breaks

_SOFT_HYPHEN = "\xad"
HYPHENS = ("-", "‐", "‑", _SOFT_HYPHEN)
# spaCy leaves "soared.[1" and "soared.²" as one token.
_NOTE_MARK = re.compile(r"(?<=[^\W\d]{3})[.,;:!?]?(\[\d+\]?|[⁰¹²³⁴-⁹])+$")
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ`", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | {"‐": "-", "−": "-", "–": "—", "―": "—"}
)


def plain_form(text: str) -> str:
    """A token without ligatures, curly quotes, note marks or invisible characters. May be empty."""
    text = unicodedata.normalize("NFKC", _NOTE_MARK.sub("", text)).translate(_PLAIN)
    return "".join(filter(str.isprintable, text)).strip()


def broken_words(
    texts: list[str], blanks: list[int], is_known: Callable[[str], bool]
) -> Iterator[tuple[int, str, bool]]:
    """Find words that a hyphen and a line end divide, given the whitespace tokens' indices.

    Yields the whitespace token's index, the part before the hyphen, and whether the hyphen belongs
    to the word. It does in "rock-solid": two known words that make no known word when joined.
    """
    for i in blanks:
        if 0 < i < len(texts) - 1 and texts[i - 1].endswith(HYPHENS):
            head, hyphen, tail = texts[i - 1][:-1], texts[i - 1][-1], texts[i + 1]
            if line_breaks(texts[i]) == 1 and head[-1:].isalpha() and tail[0].isalpha():
                compound = is_known(head) and is_known(tail) and not is_known(head + tail)
                yield i, head, compound and hyphen != _SOFT_HYPHEN
