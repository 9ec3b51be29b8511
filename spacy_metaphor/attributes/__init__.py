"""What users read on Token, Span and Doc.

Only plain values on tokens are stored, so they follow their token through saving, slicing and
retokenising. Everything on Span and Doc is derived from them.
"""

from .copying import span_as_doc, stored_names
from .expressions import (
    MWE,
    Idiom,
    get_idioms,
    get_mwe,
    get_mwes,
    has_idioms,
    has_mwe_tags,
    write_idioms,
    write_mwes,
)
from .extensions import register_extensions
from .figures import get_figures, get_meaning
from .grammar import content_mask, read_lemmas, read_word_classes, write_word_classes
from .metaphors import (
    Meaning,
    Phrase,
    get_density,
    get_metaphors,
    get_phrases,
    has_meanings,
    has_phrases,
    has_scores,
    write_domains,
    write_phrases,
)
from .storage import MWE_LINK, read_column, write_columns

__all__ = [
    "MWE",
    "MWE_LINK",
    "Idiom",
    "Meaning",
    "Phrase",
    "content_mask",
    "get_density",
    "get_figures",
    "get_idioms",
    "get_meaning",
    "get_metaphors",
    "get_mwe",
    "get_mwes",
    "get_phrases",
    "has_idioms",
    "has_meanings",
    "has_mwe_tags",
    "has_phrases",
    "has_scores",
    "read_column",
    "read_lemmas",
    "read_word_classes",
    "register_extensions",
    "span_as_doc",
    "stored_names",
    "write_columns",
    "write_domains",
    "write_idioms",
    "write_mwes",
    "write_phrases",
    "write_word_classes",
]
