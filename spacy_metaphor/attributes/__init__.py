"""What users read on Token, Span and Doc.

Only plain values on tokens are stored, so they follow their token through saving, slicing and
retokenising. Everything on Span and Doc is derived from them.
"""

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
from .extensions import claim_extensions
from .grammar import content_mask, read_lemmas, read_word_classes, write_word_classes
from .metaphors import (
    Meaning,
    Phrase,
    get_density,
    get_meaning,
    get_metaphors,
    get_phrases,
    has_meanings,
    has_phrases,
    unflag,
    write_domains,
    write_phrases,
)
from .storage import MWE_LINK, read_column, span_as_doc, stored_names, write_columns

__all__ = [
    "MWE",
    "MWE_LINK",
    "Idiom",
    "Meaning",
    "Phrase",
    "claim_extensions",
    "content_mask",
    "get_density",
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
    "read_column",
    "read_lemmas",
    "read_word_classes",
    "span_as_doc",
    "stored_names",
    "unflag",
    "write_columns",
    "write_domains",
    "write_idioms",
    "write_mwes",
    "write_phrases",
    "write_word_classes",
]
