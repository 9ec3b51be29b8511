"""Source domains: the field of a word's basic meaning, such as WAR for "besiege"."""

from .entries import Entry, read_domains
from .lookup import DomainLexicon

__all__ = ["DomainLexicon", "Entry", "read_domains"]
