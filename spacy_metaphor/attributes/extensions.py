"""Our names under `._`, and how they share that space with the user's own."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span, Token

from . import expressions, figures, grammar, metaphors, storage

# Others are likely to want these, as LemmInflect does `lemma`, so theirs are never replaced.
_EVERYDAY_NAMES = {"lemma", "word_class", "idiom", "idioms", "figures"}

_TOKEN_GETTERS: dict[str, Callable[..., Any]] = {
    **{name: partial(storage.read_token, name) for name in storage.WORD_DEFAULTS},
    storage.SCORE: metaphors.get_score,
    storage.NOVELTY: metaphors.get_novelty,
    "lemma": grammar.get_lemma,
    "word_class": grammar.get_word_class,
    "mwe": expressions.get_mwe,
    "mwe_category": expressions.get_mwe_category,
}
_DOC_GETTERS: dict[str, Callable[..., Any]] = {
    "metaphors": metaphors.get_metaphors,
    "metaphor_density": metaphors.get_density,
    "metaphor_phrases": metaphors.get_phrases,
    "mwes": expressions.get_mwes,
    "idioms": expressions.get_idioms,
    "figures": figures.get_figures,
}
_SPAN_GETTERS: dict[str, Callable[..., Any]] = {
    **_DOC_GETTERS,
    **{f"metaphor_{n}": partial(figures.get_meaning_field, n) for n in metaphors.Meaning._fields},
    "metaphor_target": figures.get_target,
    "metaphor_score": figures.get_span_score,
    "metaphor_domain": figures.get_span_domain,
    "idiom": figures.get_idiom,
}


def _extensions() -> Iterator[tuple[Any, str, dict[str, Any]]]:
    for name in storage.LINKS:
        yield Token, name, {"default": None}
    for name, getter in _TOKEN_GETTERS.items():
        setter = partial(storage.write_token, name) if name in storage.WORD_DEFAULTS else None
        yield Token, name, {"getter": getter, "setter": setter}
    for container, getters in ((Doc, _DOC_GETTERS), (Span, _SPAN_GETTERS)):
        for name, getter in getters.items():
            yield container, name, {"getter": getter}


def register_extensions() -> None:
    for container, name, definition in _extensions():
        if not (name in _EVERYDAY_NAMES and container.has_extension(name)):
            container.set_extension(name, force=True, **definition)


def _register_own_names() -> None:
    """spaCy imports this package for every pipeline, so take only free names that are plainly ours.

    `Doc.from_json` needs the stored ones.
    """
    for container, name, definition in _extensions():
        if ("metaphor" in name or name in storage.LINKS) and not container.has_extension(name):
            container.set_extension(name, **definition)


_register_own_names()
