"""Values on tokens, in `doc.user_data`. No other module knows how spaCy keys them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, repeat
from typing import Any

from spacy.attrs import IDX
from spacy.tokens import Doc, Span

DOMAIN = "metaphor_domain"
WORD_CLASS = "metaphor_word_class"
# A link describes something of several words, and is kept on the first of them.
PHRASE_LINK = "phrase_link"
MEANING_LINK = "meaning_link"
MWE_LINK = "mwe_link"
IDIOM_LINK = "idiom_link"

# Every stored name, and what a token reads as where it has no value.
DEFAULTS: dict[str, Any] = {
    "is_metaphor": False,
    "metaphor_score": None,
    "metaphor_novelty": None,
    DOMAIN: "",
    WORD_CLASS: "",
    PHRASE_LINK: None,
    MEANING_LINK: None,
    MWE_LINK: None,
    IDIOM_LINK: None,
}


def _key(name: str, offset: int) -> Any:
    # spaCy's own key for a token extension. Using it is several times faster than `token._`.
    return ("._.", name, offset, None)


def _keys(name: str, offsets: Iterable[int]) -> Iterator[Any]:
    return zip(repeat("._."), repeat(name), offsets, repeat(None))


def _offsets(tokens: Doc | Span) -> list[int]:
    if isinstance(tokens, Span):
        return [token.idx for token in tokens]
    return tokens.to_array(IDX).tolist()


def read_value(doc: Doc, name: str, offset: int) -> Any:
    """`token._.<name>` of the token that starts at a character."""
    return doc.user_data.get(_key(name, offset), DEFAULTS[name])


def read_column(tokens: Doc | Span, name: str) -> list[Any]:
    """`token._.<name>` for every token at once."""
    keys = _keys(name, _offsets(tokens))
    return list(map(tokens.doc.user_data.get, keys, repeat(DEFAULTS.get(name))))


def read_links(tokens: Doc | Span, name: str) -> list[tuple[int, Any]]:
    """The character offset and value of each link among the tokens."""
    offsets = _offsets(tokens)
    links = list(map(tokens.doc.user_data.get, _keys(name, offsets)))
    return list(compress(zip(offsets, links, strict=True), links))


def find_text(doc: Doc, start: int, text: str, label: str = "") -> Span | None:
    """The tokens that a link describes, or None if a slice or a merge has cut them."""
    span = doc.char_span(start, start + len(text), label)
    return span if span is not None and span.text == text else None


def _stored_keys(doc: Doc, names: Iterable[str]) -> list[Any]:
    names = set(names)
    return [
        key for key in doc.user_data if type(key) is tuple and len(key) == 4 and key[1] in names
    ]


def forget(doc: Doc, names: Iterable[str]) -> None:
    """Remove all values, also those that merged and sliced-off tokens left at other offsets."""
    for key in _stored_keys(doc, names):
        del doc.user_data[key]


def write_columns(doc: Doc, **columns: Sequence[Any]) -> None:
    """Set `token._.<name>` for every token at once."""
    offsets = _offsets(doc)
    forget(doc, columns)
    for name, values in columns.items():
        doc.user_data.update(zip(_keys(name, offsets), values, strict=True))


def write_sparse(doc: Doc, name: str, values: Mapping[int, Any]) -> None:
    """Set `token._.<name>` on the tokens at these character offsets, and clear it on the rest.

    The first token always gets a value, which shows that a pipe has looked.
    """
    forget(doc, [name])
    doc.user_data[_key(name, 0)] = DEFAULTS[name]
    doc.user_data.update(zip(_keys(name, values), values.values(), strict=True))


def is_stored(doc: Doc, name: str) -> bool:
    """Whether a pipe has written `name` on the Doc, even if it found nothing."""
    if _key(name, 0) not in doc.user_data and _stored_keys(doc, [name]):
        # Slicing or joining has moved the first token. Mark the new one, to search only once.
        doc.user_data[_key(name, 0)] = DEFAULTS[name]
    return _key(name, 0) in doc.user_data


def stored_names(doc: Doc) -> list[str]:
    """What to pass to `doc.to_json(underscore=...)` to keep all of the Doc's annotations."""
    return [name for name in DEFAULTS if len(doc) and is_stored(doc, name)]


def span_as_doc(span: Span) -> Doc:
    """A Span as a Doc, with its own tokens' annotations.

    `span.as_doc(copy_user_data=True)` copies those of the whole Doc, which `Doc.from_docs` would
    then lay over the neighbouring Docs' tokens.
    """
    doc, stored = span.as_doc(), span.doc.user_data
    offsets, start = _offsets(doc), span.start_char
    for name, default in DEFAULTS.items():
        if _key(name, 0) in stored:
            doc.user_data[_key(name, 0)] = default
        for offset in offsets:
            if (key := _key(name, start + offset)) in stored:
                doc.user_data[_key(name, offset)] = stored[key]
    return doc
