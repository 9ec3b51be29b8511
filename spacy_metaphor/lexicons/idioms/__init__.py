"""The idiom list, and a matcher that proposes its uses. The model then decides on each."""

from .entries import ALWAYS, Entry, bundled_entries, read_entries
from .matcher import IdiomMatcher, Proposal, bundled_idioms

__all__ = [
    "ALWAYS",
    "Entry",
    "IdiomMatcher",
    "Proposal",
    "bundled_entries",
    "bundled_idioms",
    "read_entries",
]
