"""The idiom list, and a matcher that proposes its uses. The model then decides on each."""

from .entries import ALWAYS, IdiomEntry, bundled_entries, parse_entries, read_entries
from .matcher import IdiomMatcher, Proposal, bundled_idioms

__all__ = [
    "ALWAYS",
    "IdiomEntry",
    "IdiomMatcher",
    "Proposal",
    "bundled_entries",
    "bundled_idioms",
    "parse_entries",
    "read_entries",
]
