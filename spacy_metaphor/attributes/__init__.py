"""What users read on Token, Span and Doc.

Only plain values on tokens are stored, so they follow their token through saving, slicing and
retokenising. Everything on Span and Doc is derived from them.
"""

from .copying import span_as_doc, stored_names
from .expressions import MWE, Idiom, has_idioms
from .metaphors import has_meanings, has_phrases, has_scores

__all__ = [
    "MWE",
    "Idiom",
    "has_idioms",
    "has_meanings",
    "has_phrases",
    "has_scores",
    "span_as_doc",
    "stored_names",
]
