"""Tokens' texts as written, and as a reader sees them once markup is rendered."""

import html
import re
from html.entities import html5
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH, SPACY
from spacy.tokens import Doc, Span

_APOSTROPHE = r"&(?:amp;)?(?:\#0?39|\#x27|\#8217|\#x2019|apos|rsquo);"
_MARKUP = re.compile(
    rf"""
    (?P<address> https?://[^\s<>"]+ )  # Matched only so that nothing is found inside it.
    | (?P<unseen>
        </?[a-zA-Z][\w:-]* (?: \s+[\w:-]+=[^<>]{{0,1000}} | \s*/? ) >
        | <![^<>]{{1,1000}}>
        | &lt;/?[a-zA-Z]+\ ?/?&gt;
        | \\[nr]  # A line break that an export left escaped.
    )
    | n{_APOSTROPHE}t\b | {_APOSTROPHE}(?:s|re|m|ve|ll|d)\b
    | (?P<heart> &lt;/?3+(?![.,]?\w) )
    | &(?:amp;)? (?: \#\d{{1,7}} | \#[xX][\da-fA-F]{{1,6}} | (?P<name>[a-zA-Z]\w{{1,30}}) );
    """,
    re.VERBOSE,
)


def find_markup(text: str) -> list[tuple[int, int, str]]:
    """The start and end of each HTML tag or entity, and what it shows: for a tag, a space."""
    if not _may_hold_markup(text):
        return []
    return [
        (*found.span(), _render(found))
        for found in _MARKUP.finditer(text)
        if not found["address"] and (not found["name"] or f"{found['name']};" in html5)
    ]


def _render(found: re.Match[str]) -> str:
    if found["unseen"]:
        return " "
    # Twice, since exports often escape text that was already escaped.
    return "♥" if found["heart"] else html.unescape(html.unescape(found[0]))


def _may_hold_markup(text: str) -> bool:
    return "<" in text or "\\" in text or ("&" in text and ";" in text)


def read_attributes(tokens: Doc | Span, *attributes: int) -> NDArray[np.uint64]:
    """A row for each attribute. spaCy's stubs give `to_array` the wrong type, and Span none."""
    return cast(Any, tokens).to_array(list(attributes)).reshape(-1, len(attributes)).T


def token_texts(tokens: Doc | Span) -> list[str]:
    """Every token's text, without the cost of making each Token."""
    return list(map(tokens.vocab.strings.__getitem__, read_attributes(tokens, ORTH)[0].tolist()))


def visible_texts(tokens: Doc | Span) -> list[str]:
    """Every token's text without markup, which spaCy may have cut into "&", "amp" and ";"."""
    texts = token_texts(tokens)
    if not _may_hold_markup("".join(texts)):
        return texts
    spaces = read_attributes(tokens, SPACY)[0].tolist()
    whole = "".join([text + " " * space for text, space in zip(texts, spaces, strict=True)])
    if not (markup := find_markup(whole)):
        return texts
    # Padded, so that every token keeps its place.
    shown = list(whole)
    for start, end, visible in markup:
        shown[start:end] = visible.ljust(end - start, "\0")
    whole, lengths = "".join(shown), np.array(list(map(len, texts)))
    starts = (np.cumsum(lengths + spaces) - lengths - spaces).tolist()
    return [
        whole[start : start + len(text)].replace("\0", "")
        for start, text in zip(starts, texts, strict=True)
    ]
