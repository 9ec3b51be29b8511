"""Basic senses: what a word means when it is no metaphor.

WordNet orders senses by frequency, so its first is often the figurative one. senses.tsv holds the
basic one for each lemma, word class and source domain, and leaves out those in doubt.
"""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple


class Sense(NamedTuple):
    """`pos` is a universal tag. The example or the definition may be empty."""

    lemma: str
    pos: str
    example: str
    definition: str = ""


@lru_cache(maxsize=2**15)
def basic_sense(lemma: str, word_class: str = "", domain: str = "") -> Sense | None:
    """None if there is none to trust.

    With no word class, the lemma's commonest is taken. With no domain, or one that a user has
    named herself, its first is.
    """
    lemma, word_class = lemma.lower(), word_class.replace("PROPN", "NOUN")
    rows, domains = _table()
    for row in rows.get(lemma, ()):
        row_class, row_domain, definition, example = row.split("\t")
        if word_class in (row_class, "") and (domain == row_domain or domain not in domains):
            return Sense(lemma, row_class, example, definition)
    return None


@cache
def _table() -> tuple[dict[str, list[str]], set[str]]:
    """The rest of each lemma's rows, the likeliest first; and the domains' names."""
    rows, domains = defaultdict(list), set()
    for line in Path(__file__).with_name("senses.tsv").read_text("utf-8").splitlines()[1:]:
        lemma, _, rest = line.partition("\t")
        rows[lemma].append(rest)
        domains.add(rest.split("\t", 2)[1])
    return rows, domains
