"""Hyphens inside a word, and those that only divide it at a line end."""

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc

_SOFT_HYPHEN = "\xad"
HYPHENS = ("-", "‐", "‑", _SOFT_HYPHEN)
_HYPHEN = rf"[{''.join(HYPHENS)}](?<=[^\W_].)"
_LINE_END = r"[^\S\r\n]*(?:\r\n?|\n)[^\S\r\n]*"
_JOINT = re.compile(rf"{_HYPHEN}(?:{_LINE_END})?(?=[^\W_])")
_BREAK = re.compile(rf"{_HYPHEN}{_LINE_END}(?=[^\W_])")
_HALF = re.compile(r"[^\W_]*")

IsKnown = Callable[[str], bool]


def find_joints(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each hyphen inside a word, with the line end that may follow it."""
    return (found.span() for found in _JOINT.finditer(text))


def is_break(head: str, blank: str, tail: str) -> bool:
    """Whether three tokens are a word's first half with its hyphen, a line end and the rest."""
    return head.endswith(HYPHENS) and bool(_BREAK.search(head[-2:] + blank + tail[:1]))


def is_tail(doc: "Doc", i: int) -> bool:
    """Whether a token is the second half of a word broken at a line end."""
    return i > 1 and doc[i - 1].is_space and is_break(doc[i - 2].text, doc[i - 1].text, doc[i].text)


def keeps_hyphen(head: str, tail: str, is_known: IsKnown) -> bool:
    """Whether the hyphen that ends `head` would stand in the middle of a line too.

    It would beside a number, and in "rock-solid": two known words that make none when joined.
    """
    head, hyphen = head[:-1], head[-1]
    if hyphen == _SOFT_HYPHEN:
        return False
    if not (head[-1].isalpha() and tail[0].isalpha()):
        return True
    return is_known(head) and is_known(tail) and not is_known(head + tail)


def mend(text: str, is_known: IsKnown) -> str:
    """A text as it would be on one line: "floo-\\nded" is "flooded"; "rock-solid" stays."""

    def join(found: re.Match[str]) -> str:
        start, end = found.span()
        head = _half(text[max(0, start - 64) : start][::-1])[::-1] + text[start]
        return text[start] * keeps_hyphen(head, _half(text[end : end + 64]), is_known)

    return _BREAK.sub(join, text)


def _half(text: str) -> str:
    return _HALF.findall(text)[0]
