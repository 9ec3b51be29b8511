"""What users read on Token, Span and Doc.

Only plain values on tokens are stored, so they follow their token through saving, slicing and
retokenising. Everything on Span and Doc is derived from them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from spacy.tokens import Doc, Span, Token

from .words import is_word

# Kept on an MWE's first token: (category, score, runs of adjacent words). A run is its offset
# from that token, in characters, and its text.
MWE_LINK = "mwe_link"
# How many tokens `token._.mwe` searches backwards for that first token.
_MWE_REACH = 64
_STORED = ("is_metaphor", "metaphor_score", "metaphor_novelty", MWE_LINK)


@dataclass(frozen=True)
class MWE:
    """A verbal multiword expression. Its tokens need not be adjacent."""

    tokens: tuple[Token, ...]
    category: str
    score: float

    @property
    def text(self) -> str:
        """The expression's own words, without those in its gaps."""
        words = [self.tokens[0].text]
        for before, token in zip(self.tokens, self.tokens[1:], strict=False):
            touching = before.idx + len(before) == token.idx
            words.append(token.text if touching else f" {token.text}")
        return "".join(words)

    @property
    def runs(self) -> list[Span]:
        """Each stretch of adjacent tokens."""
        doc = self.tokens[0].doc
        groups = groupby(enumerate(self.tokens), key=lambda pair: pair[1].i - pair[0])
        runs = ([token.i for _, token in group] for _, group in groups)
        return [doc[run[0] : run[-1] + 1] for run in runs]


def _key(name: str, offset: int) -> Any:
    # spaCy's own key for a token extension. Using it is several times faster than `token._`.
    return ("._.", name, offset, None)


def _offsets(doc: Doc) -> list[int]:
    return doc.to_array("IDX").tolist()


def read_column(doc: Doc, name: str) -> list[Any]:
    """`token._.<name>` for every token at once; None where it was never set."""
    stored = doc.user_data
    return [stored.get(_key(name, offset)) for offset in _offsets(doc)]


def _forget(doc: Doc, names: set[str]) -> None:
    """Merged and sliced-off tokens leave their values behind, at offsets that start no token."""
    for key in [key for key in doc.user_data if type(key) is tuple and names.intersection(key)]:
        del doc.user_data[key]


def write_columns(doc: Doc, **columns: Sequence[Any]) -> None:
    """Set `token._.<name>` for every token at once."""
    offsets = _offsets(doc)
    _forget(doc, set(columns))
    for name, values in columns.items():
        doc.user_data.update(zip([_key(name, at) for at in offsets], values, strict=True))


def write_mwes(doc: Doc, mwes: Iterable[MWE]) -> None:
    """Replace the Doc's MWEs."""
    _forget(doc, {MWE_LINK})
    for mwe in mwes:
        start = mwe.tokens[0].idx
        runs = tuple((run.start_char - start, run.text) for run in mwe.runs)
        doc.user_data[_key(MWE_LINK, start)] = (mwe.category, mwe.score, runs)
    doc.user_data.setdefault(_key(MWE_LINK, 0), None)


def span_as_doc(span: Span) -> Doc:
    """A Span as a Doc, with its own tokens' annotations.

    `span.as_doc(copy_user_data=True)` copies those of the whole Doc, which `Doc.from_docs` would
    then lay over the neighbouring Docs' tokens.
    """
    doc, stored = span.as_doc(), span.doc.user_data
    for offset in _offsets(doc):
        for name in _STORED:
            if (key := _key(name, span.start_char + offset)) in stored:
                doc.user_data[_key(name, offset)] = stored[key]
    if has_mwe_tags(span.doc):
        write_mwes(doc, get_mwes(doc))
    return doc


def has_mwe_tags(doc: Doc) -> bool:
    """Whether a tagger has seen the Doc, even if it found nothing."""
    return _key(MWE_LINK, 0) in doc.user_data


def _mwes_starting_at(tokens: Doc | Span) -> Iterator[MWE]:
    doc = tokens.doc
    for first in tokens:
        link = doc.user_data.get(_key(MWE_LINK, first.idx))
        if link is None:
            continue
        category, score, runs = link
        members: list[Token] = []
        for offset, text in runs:
            run = doc.char_span(first.idx + offset, first.idx + offset + len(text))
            if run is None or run.text != text:
                break  # A slice or a merge has cut the expression.
            members.extend(token for token in run if not token.is_space)
        else:
            yield MWE(tuple(members), category, score)


def get_mwes(tokens: Doc | Span) -> list[MWE]:
    """The MWEs that lie wholly inside a Doc or Span."""
    return [mwe for mwe in _mwes_starting_at(tokens) if mwe.tokens[-1].i <= tokens[-1].i]


def get_mwe(token: Token) -> MWE | None:
    """The MWE that a token is part of."""
    before = token.doc[max(0, token.i - _MWE_REACH) : token.i + 1]
    return next((mwe for mwe in _mwes_starting_at(before) if token in mwe.tokens), None)


def get_metaphors(tokens: Doc | Span) -> list[Token]:
    stored = tokens.doc.user_data
    return [token for token in tokens if stored.get(_key("is_metaphor", token.idx))]


def get_density(tokens: Doc | Span) -> float:
    """Metaphors per word; 0 where there are no words."""
    words = sum(map(is_word, tokens))
    return len(get_metaphors(tokens)) / words if words else 0.0


Token.set_extension("is_metaphor", default=False, force=True)
Token.set_extension("metaphor_score", default=None, force=True)
Token.set_extension("metaphor_novelty", default=None, force=True)
Token.set_extension(MWE_LINK, default=None, force=True)
Token.set_extension("mwe", getter=get_mwe, force=True)
for _container in (Doc, Span):
    _container.set_extension("metaphors", getter=get_metaphors, force=True)
    _container.set_extension("metaphor_density", getter=get_density, force=True)
    _container.set_extension("mwes", getter=get_mwes, force=True)
