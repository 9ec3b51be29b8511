"""What counts as a word, a function word and a content word."""

from .function_words import FUNCTION_WORDS
from .masks import (
    CONTENT_POS,
    content_word_mask,
    function_word_mask,
    runs_of,
    word_mask,
)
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
