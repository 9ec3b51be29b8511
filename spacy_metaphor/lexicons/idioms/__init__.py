"""The idiom list, and a matcher that proposes its uses. The model then decides on each."""

from .entries import ALWAYS, IdiomEntry, bundled_entries, parse_entries, read_entries
from .matcher import KINDS, IdiomMatcher, Proposal, bundled_idioms

__all__ = [
    "ALWAYS",
    "KINDS",
    "IdiomEntry",
    "IdiomMatcher",
    "Proposal",
    "bundled_entries",
    "bundled_idioms",
    "parse_entries",
    "read_entries",
]
