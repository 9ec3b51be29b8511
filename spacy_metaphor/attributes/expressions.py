"""Multiword expressions and idioms: words that belong together, perhaps with gaps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..errors import NotAnnotatedError
from .storage import IDIOM_LINK, MWE_LINK, SCORE, find_text, is_stored, read_links, write_sparse

# How many tokens `token._.mwe` searches backwards for an expression's first token.
_MWE_REACH = 64


@dataclass(frozen=True)
class Expression:
    tokens: tuple[Token, ...]

    @property
    def label(self) -> str:
        raise NotImplementedError

    @property
    def text(self) -> str:
        """The expression's own words, without those in its gaps."""
        words = [self.tokens[0].text]
        for before, token in pairwise(self.tokens):
            touching = before.idx + len(before) == token.idx
            words.append(token.text if touching else f" {token.text}")
        return "".join(words)

    @property
    def runs(self) -> list[Span]:
        """Each stretch of adjacent tokens, labelled for displaCy."""
        doc = self.tokens[0].doc
        groups = groupby(enumerate(self.tokens), key=lambda pair: pair[1].i - pair[0])
        runs = ([token.i for _, token in group] for _, group in groups)
        return [Span(doc, run[0], run[-1] + 1, self.label) for run in runs]


@dataclass(frozen=True)
class MWE(Expression):
    """A verbal multiword expression."""

    category: str
    score: float

    @property
    def label(self) -> str:
        return self.category


@dataclass(frozen=True)
class Idiom(Expression):
    """A figurative use of an idiom, whose dictionary form is `form`."""

    form: str
    score: float
    meaning: str = ""
    register: str = ""

    @property
    def label(self) -> str:
        return "IDIOM"


def _write(doc: Doc, name: str, expressions: Iterable[Expression]) -> None:
    """A link is (category or form, score, runs, any further fields).

    A run is its offset from the link, and its text.
    """
    links = {}
    for expression in expressions:
        _, title, score, *rest = vars(expression).values()
        start = expression.tokens[0].idx
        runs = tuple((run.start_char - start, run.text) for run in expression.runs)
        links[start] = (title, score, runs, *rest)
    write_sparse(doc, name, links)


def _read(tokens: Doc | Span, name: str) -> Iterator[tuple[Any, ...]]:
    """The tokens and other fields of each whole expression that starts among `tokens`."""
    for start, (title, score, runs, *rest) in read_links(tokens, name):
        members: list[Token] = []
        for offset, text in runs:
            run = find_text(tokens.doc, start + offset, text)
            if run is None:
                break
            members += [token for token in run if not (token.is_space or token in members)]
        else:
            yield tuple(members), title, score, *rest


def write_mwes(doc: Doc, mwes: Iterable[MWE]) -> None:
    """Replace the Doc's MWEs."""
    _write(doc, MWE_LINK, mwes)


def write_idioms(doc: Doc, idioms: Iterable[Idiom]) -> None:
    """Replace the Doc's idioms."""
    _write(doc, IDIOM_LINK, idioms)


def has_mwe_tags(doc: Doc) -> bool:
    """Whether a tagger has seen the Doc, even if it found nothing."""
    return is_stored(doc, MWE_LINK)


def has_idioms(doc: Doc) -> bool:
    """Whether a tagger has looked for idioms in the Doc, even if it found none."""
    return is_stored(doc, IDIOM_LINK)


def get_mwes(tokens: Doc | Span) -> list[MWE]:
    """The MWEs that lie wholly inside a Doc or Span."""
    if len(tokens) and not (has_mwe_tags(tokens.doc) or is_stored(tokens.doc, SCORE)):
        raise NotAnnotatedError("multiword expression", "mwe_tagger")
    return [MWE(*found) for found in _read(tokens, MWE_LINK) if found[0][-1].i <= tokens[-1].i]


def get_idioms(tokens: Doc | Span) -> list[Idiom]:
    """The idioms that lie wholly inside a Doc or Span."""
    if len(tokens) and not has_idioms(tokens.doc):
        raise NotAnnotatedError("idiom", "mwe_tagger", has_run=has_mwe_tags(tokens.doc))
    return [Idiom(*found) for found in _read(tokens, IDIOM_LINK) if found[0][-1].i <= tokens[-1].i]


def get_mwe(token: Token) -> MWE | None:
    """The MWE that a token is part of."""
    before = token.doc[max(0, token.i - _MWE_REACH) : token.i + 1]
    return next((MWE(*found) for found in _read(before, MWE_LINK) if token in found[0]), None)


def get_mwe_category(token: Token) -> str:
    mwe = get_mwe(token)
    return mwe.category if mwe else ""
