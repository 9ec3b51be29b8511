"""Values on tokens, in `doc.user_data`. No other module knows how spaCy keys them.

A value is kept at the character where its word starts. Merging tokens moves nothing, so a merged
token still holds the values of all its words.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any
from weakref import WeakKeyDictionary

from spacy.attrs import IDX, IS_ALPHA, IS_ASCII, LENGTH
from spacy.tokens import Doc, Span, Token

from ..words.texts import read_attributes

FLAG = "is_metaphor"
SCORE = "metaphor_score"
NOVELTY = "metaphor_novelty"
DOMAIN = "metaphor_domain"
WORD_CLASS = "metaphor_word_class"
# A link describes something of several words, and is kept on the first of them.
PHRASE_LINK = "phrase_link"
MEANING_LINK = "meaning_link"
MWE_LINK = "mwe_link"
IDIOM_LINK = "idiom_link"

# Every stored name, and what a word reads as where it has no value.
WORD_DEFAULTS: dict[str, Any] = {
    FLAG: False,
    SCORE: None,
    NOVELTY: None,
    DOMAIN: "",
    WORD_CLASS: "",
}
LINKS = (PHRASE_LINK, MEANING_LINK, MWE_LINK, IDIOM_LINK)
DEFAULTS = WORD_DEFAULTS | dict.fromkeys(LINKS)
TAGGER_NAMES = frozenset({MWE_LINK, IDIOM_LINK})
DETECTOR_NAMES = DEFAULTS.keys() - TAGGER_NAMES

# The names on a Doc, and the size of its `user_data` then. Searching for each token is quadratic.
_searched: WeakKeyDictionary[Doc, tuple[int, set[str]]] = WeakKeyDictionary()


def _key(name: str, offset: int) -> Any:
    # spaCy's own key for a token extension. Using it is several times faster than `token._`.
    return ("._.", name, offset, None)


def _keys(name: str, offsets: Iterable[int]) -> Iterator[Any]:
    return zip(repeat("._."), repeat(name), offsets, repeat(None))


def _stored_keys(doc: Doc, names: Collection[str]) -> list[Any]:
    return [
        key for key in doc.user_data if type(key) is tuple and len(key) == 4 and key[1] in names
    ]


def _layout(tokens: Doc | Span) -> tuple[list[int], dict[int, range]]:
    """Where each token starts, and by index the characters of those that may have been merged."""
    starts, lengths, alpha, ascii_ = read_attributes(tokens, IDX, LENGTH, IS_ALPHA, IS_ASCII)
    offsets, others = starts.tolist(), ((alpha & ascii_ == 0) & (lengths > 1)).nonzero()[0].tolist()
    return offsets, {i: range(offsets[i], offsets[i] + lengths.item(i)) for i in others}


def _characters(token: Token) -> range:
    """Where a token's words may start."""
    return range(token.idx, token.idx + (1 if token.is_alpha and token.is_ascii else len(token)))


def _words_in(doc: Doc, characters: range) -> list[int]:
    stored = doc.user_data
    return [characters[0], *(key[2] for key in _keys(SCORE, characters[1:]) if key in stored)]


def _best_word(doc: Doc, characters: range) -> int:
    if len(characters) == 1 or len(words := _words_in(doc, characters)) == 1:
        return characters[0]
    return max(words, key=lambda at: (read_value(doc, FLAG, at), read_value(doc, SCORE, at) or 0))


def read_value(doc: Doc, name: str, offset: int) -> Any:
    """The value of the word that starts at a character."""
    return doc.user_data.get(_key(name, offset), DEFAULTS[name])


def best_word_offset(token: Token) -> int:
    """Where the token starts or, if it was merged, its flagged word that scores highest."""
    return _best_word(token.doc, _characters(token))


def read_token(name: str, token: Token) -> Any:
    """A token's value. A merged token has its best word's."""
    return read_value(token.doc, name, best_word_offset(token))


def write_token(name: str, token: Token, value: Any) -> None:
    words = _words_in(token.doc, _characters(token))
    token.doc.user_data.update(dict.fromkeys(_keys(name, words), value))


def read_column(tokens: Doc | Span, name: str) -> list[Any]:
    """`read_token` for every token at once."""
    doc, (offsets, merged) = tokens.doc, _layout(tokens)
    for i, characters in merged.items():
        offsets[i] = _best_word(doc, characters)
    return list(map(doc.user_data.get, _keys(name, offsets), repeat(DEFAULTS.get(name))))


def read_values(tokens: Doc | Span, name: str) -> dict[int, Any]:
    """All that is stored among the tokens, by character offset and in order."""
    stored, (offsets, merged) = tokens.doc.user_data, _layout(tokens)
    for characters in merged.values():
        offsets += characters[1:]
    return {
        key[2]: stored[key] for key in sorted(filter(stored.__contains__, _keys(name, offsets)))
    }


def read_links(tokens: Doc | Span, name: str) -> list[tuple[int, Any]]:
    """The character offset and value of each link among the tokens."""
    return [(offset, link) for offset, link in read_values(tokens, name).items() if link]


def find_text(doc: Doc, start: int, text: str, label: str = "") -> Span | None:
    """The tokens that hold a link's text, or None if a slice has cut it."""
    span = doc.char_span(start, start + len(text), label, alignment_mode="expand")
    if span is None or start < span.start_char:
        return None
    found = span.text
    if found == text:
        return span
    # A merged token may hold other words too, but "off" is not found in "office".
    before, rest = found[: start - span.start_char], found[start - span.start_char :]
    edges = (before[-1:] + text[0], rest[len(text) - 1 : len(text) + 1])
    cuts_a_word = any(len(edge) == 2 and edge.isalpha() and edge.isascii() for edge in edges)
    return span if rest.startswith(text) and not cuts_a_word else None


def forget(doc: Doc, names: Collection[str]) -> None:
    """Remove all values, also those that merged and sliced-off tokens left at other offsets.

    It searches all of `user_data`, so a pipe calls it once, before it writes.
    """
    for key in _stored_keys(doc, names):
        del doc.user_data[key]
    if _searched:
        _searched.pop(doc, None)


def clear(doc: Doc, name: str) -> None:
    """`forget`, at no cost where nothing has been written since."""
    if _key(name, 0) in doc.user_data:
        forget(doc, [name])


def write_columns(doc: Doc, **columns: Sequence[Any]) -> None:
    """Set `token._.<name>` for every token at once."""
    offsets = doc.to_array(IDX).tolist()
    for name, values in columns.items():
        clear(doc, name)
        doc.user_data.update(zip(_keys(name, offsets), values, strict=True))


def write_sparse(doc: Doc, name: str, values: Mapping[int, Any]) -> None:
    """Set `token._.<name>` on the words at these character offsets, and clear it on the rest.

    The first token always gets a value, which shows that a pipe has looked.
    """
    clear(doc, name)
    doc.user_data[_key(name, 0)] = DEFAULTS[name]
    doc.user_data.update(zip(_keys(name, values), values.values(), strict=True))


def is_stored(doc: Doc, name: str) -> bool:
    """Whether a pipe has written `name` on the Doc, even if it found nothing."""
    if _key(name, 0) in doc.user_data:
        return True
    # Slicing or joining may have moved the first token.
    size, names = _searched.get(doc, (0, set()))
    if size != len(doc.user_data):
        names = {key[1] for key in _stored_keys(doc, DEFAULTS)}
        _searched[doc] = len(doc.user_data), names
    return name in names


def has_stray_values(doc: Doc) -> bool:
    """Whether a merge or a slice has left values where no token starts."""
    starts = {0, *doc.to_array(IDX).tolist()}
    return any(key[2] not in starts for key in _stored_keys(doc, DEFAULTS) if key[3] is None)
