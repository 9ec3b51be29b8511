"""The idiom list, and a matcher that proposes its uses. The model then decides on each."""

from .entries import ALWAYS, IdiomEntry, parse_entries, read_entries
from .matcher import KINDS, IdiomMatcher, Proposal

__all__ = [
    "ALWAYS",
    "KINDS",
    "IdiomEntry",
    "IdiomMatcher",
    "Proposal",
    "parse_entries",
    "read_entries",
]
