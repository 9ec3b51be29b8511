"""Our names under `._`, and how they share that space with the user's own.

spaCy imports this package for every pipeline, and `set_extension` refuses a name that is taken.
So importing registers only the stored names, which `Doc.from_json` needs, and only those that are
free. The rest are lent: they answer for as long as nobody has registered the name.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from spacy.matcher import matcher
from spacy.tokens import Doc, Span, Token
from spacy.tokens.underscore import Underscore

from . import expressions, grammar, metaphors
from .storage import DEFAULTS

_GETTERS: dict[tuple[Any, str], Callable[[Any], Any]] = {
    (Token, "lemma"): grammar.get_lemma,
    (Token, "word_class"): grammar.get_word_class,
    (Token, "mwe"): expressions.get_mwe,
    (Token, "mwe_category"): expressions.get_mwe_category,
    (Span, "metaphor_score"): metaphors.get_phrase_score,
    (Span, "metaphor_domain"): metaphors.get_phrase_domain,
    (Span, "metaphor_target"): metaphors.get_target,
}
_GETTERS |= {
    (Span, f"metaphor_{name}"): partial(
        metaphors.get_meaning_part, name, "" if name == "target_domain" else None
    )
    for name in metaphors.Meaning._fields[1:]
}
_GETTERS |= {
    (container, name): getter
    for container in (Doc, Span)
    for name, getter in [
        ("metaphors", metaphors.get_metaphors),
        ("metaphor_density", metaphors.get_density),
        ("metaphor_phrases", metaphors.get_phrases),
        ("mwes", expressions.get_mwes),
        ("idioms", expressions.get_idioms),
    ]
}
# Others are likely to want these, as LemmInflect does `lemma`, so they are only ever lent.
_EVERYDAY_NAMES = {"lemma", "word_class", "idioms"}
_NUMBERS_OR_NONE = {"metaphor_score", "metaphor_novelty"}


def claim_extensions() -> None:
    """Register our names, taken or not. Adding one of our components does this."""
    for name, default in DEFAULTS.items():
        Token.set_extension(name, default=default, force=True)
    for (container, name), getter in _GETTERS.items():
        if name not in _EVERYDAY_NAMES:
            container.set_extension(name, getter=getter, force=True)
    _let_matcher_compare_none()


def _register_free_stored_names() -> None:
    for name, default in DEFAULTS.items():
        if not Token.has_extension(name):
            Token.set_extension(name, default=default)


def _lend_getters() -> None:
    read_registered = Underscore.__getattr__

    def read(self: Underscore, name: str) -> Any:
        if name not in self._extensions and (getter := _GETTERS.get((type(self._obj), name))):
            return getter(self._obj)
        return read_registered(self, name)

    Underscore.__getattr__ = read  # type: ignore[method-assign]


@cache
def _let_matcher_compare_none() -> None:
    """Matcher raises on `None >= 0.5`. For our two numbers, such a token just doesn't match."""
    predicate = matcher._ComparisonPredicate  # type: ignore[attr-defined]
    compare = predicate.__call__

    def compare_if_set(self: Any, token: Token) -> bool:
        if self.attr in _NUMBERS_OR_NONE and token._.get(self.attr) is None:
            return self.predicate == "!="
        return compare(self, token)

    predicate.__call__ = compare_if_set


_register_free_stored_names()
_lend_getters()
