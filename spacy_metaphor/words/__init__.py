"""What counts as a word, a function word and a content word."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .function_words import FUNCTION_WORDS

if TYPE_CHECKING:
    from .masks import CONTENT_POS, content_word_mask, function_word_mask, runs_of, word_mask
    from .texts import token_texts

__all__ = [
    "CONTENT_POS",
    "FUNCTION_WORDS",
    "content_word_mask",
    "function_word_mask",
    "runs_of",
    "token_texts",
    "word_mask",
]


def __getattr__(name: str) -> Any:
    # These need spaCy, which a look-up in a lexicon must not wait for.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".texts" if name == "token_texts" else ".masks", __name__), name)
